"""An uploaded file, which is on disk only while its request lasts, and only its owner can read."""

import os
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from fastapi import Request
from starlette.datastructures import UploadFile

from corpora.errors import DataError
from corpora.files import UTF_8
from corpora.text.direction import Language
from corpora.text.languages import ENGLISH, JAPANESE
from ebmt.server.messages import MAX_UPLOAD

_UNSAFE = re.compile(r'[\x00-\x1f<>:"/\\|?*]|^\.+$')  # In a file's name, on any system.
_LONGEST_NAME = 60  # Characters, each of up to four bytes.


class Upload(NamedTuple):
    path: Path
    encoding: str
    to: Language
    segments: bytes  # JSON, if translations came with it.


@asynccontextmanager
async def uploaded(request: Request) -> AsyncIterator[Upload]:
    """The form's `file`. A DataError about it calls it by its name alone."""
    async with request.form(max_files=2) as form:
        file, segments = form.get("file"), form.get("segments")
        if not isinstance(file, UploadFile) or not file.filename:
            raise DataError("Send a form with the file in its field `file`.")
        if (file.size or 0) > MAX_UPLOAD:
            raise DataError(f"{file.filename}: over {MAX_UPLOAD // 10**6} MB. Split it.")
        with TemporaryDirectory(prefix="ebmt-upload-") as folder:
            path = Path(folder, _UNSAFE.sub("_", file.filename[-_LONGEST_NAME:]))
            path.write_bytes(await file.read())
            translations = await segments.read() if isinstance(segments, UploadFile) else b"[]"
            to: Language = JAPANESE if form.get("to") == JAPANESE else ENGLISH
            try:
                yield Upload(path, str(form.get("encoding") or UTF_8), to, translations)
            except DataError as error:
                message = str(error).replace(folder + os.sep, "")
                raise DataError(message.replace(" with --encoding", " under Encoding")) from None
