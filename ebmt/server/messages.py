"""Reading a request's fields and writing its errors, in the forms that translation tools use."""

from typing import Any, TypeVar
from urllib.parse import parse_qsl

import msgspec
from fastapi import Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

MAX_BYTES = 1_000_000  # Of a request's body, and of its address and headers.
MAX_UPLOAD = 50_000_000  # Bytes, of a file that is sent to a path under UPLOADS.
UPLOADS = "/editor/files/"
MAX_CHARACTERS = 50_000  # Of the texts in one request. Others wait while it is translated.
MAX_TEXTS = 1_000
MAX_ALTERNATIVES = 20

Fields = TypeVar("Fields", bound=msgspec.Struct)


class Text(msgspec.Struct):
    """A request whose only field is one text."""

    q: str


async def fields_of(request: Request) -> dict[str, Any]:
    """The fields of the query string, and of a body that is a JSON object or a form."""
    body, kind = await request.body(), request.headers.get("content-type", "").lower()
    try:
        if kind.startswith("multipart/"):
            fields: Any = await request.form(max_files=0)
        elif body and "json" in kind:
            fields = msgspec.json.decode(body, type=dict)
        else:  # Starlette would take the unescaped text of `curl -d q=会議` for Latin-1.
            fields = dict(parse_qsl(body.decode(), keep_blank_values=True, errors="strict"))
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        raise HTTPException(400, f"Send a JSON object or a form, in UTF-8: {error}.") from None
    return {**request.query_params, **fields}


async def read(request: Request, kind: type[Fields]) -> Fields:
    """The request's fields, checked against a struct. Null stands for a field left out."""
    given = {name: value for name, value in (await fields_of(request)).items() if value is not None}
    try:
        return msgspec.convert(given, kind, strict=False)
    except msgspec.ValidationError as error:
        raise HTTPException(400, f"Invalid request: {error}.") from None


def check_length(*texts: str) -> None:
    if len(texts) > MAX_TEXTS or sum(map(len, texts)) > MAX_CHARACTERS:
        limits = f"{MAX_CHARACTERS:,} characters or {MAX_TEXTS:,} texts"
        raise HTTPException(400, f"The request is over {limits}. Send it in parts.")


def reply(value: object) -> Response:
    """JSON, of structs too."""
    return Response(msgspec.json.encode(value), media_type="application/json")


def error_reply(request: Request, error: HTTPException) -> JSONResponse:
    body: dict[str, Any] = {"error": error.detail}
    if "langpair" in request.query_params:  # Apertium's form.
        body |= {"responseStatus": error.status_code, "responseDetails": error.detail}
    return JSONResponse(body, error.status_code, error.headers)
