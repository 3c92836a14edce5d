"""`python tests/test_docs.py` writes docs/cli.md again."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import typer

from ebmt.cli import app

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def cli_reference():
    def sections(command, name, parent):
        context = command.context_class(command, parent, name, terminal_width=100)
        yield f"## {context.command_path}\n\n```text\n{command.get_help(context)}\n```\n"
        for subname, subcommand in getattr(command, "commands", {}).items():
            yield from sections(subcommand, subname, context)

    intro = (
        "# Command line\n\nGenerated from `--help`. Results go to stdout; progress and errors go "
        "to stderr.\nThe exit status is 0, or 1 for bad data, or 2 for a wrong call.\n"
    )
    return "\n".join([intro, *sections(typer.main.get_command(app), "ebmt", None)])


def test_the_command_reference_is_up_to_date():
    assert (ROOT / "docs/cli.md").read_text(encoding="utf-8") == cli_reference()


def test_links_between_pages_lead_somewhere():
    links = [
        page.parent / target
        for page in PAGES
        for target in re.findall(r"\]\((?!http|#)([^)#\s]+)", page.read_text(encoding="utf-8"))
        if "/" in target or target.endswith(".md")
    ]
    assert links
    assert [link for link in links if not link.exists()] == []


def test_the_first_command_of_the_readme_prints_what_it_shows(default_starter):
    readme = PAGES[0].read_text(encoding="utf-8")
    command, shown = re.search(r"^\$ uv run (ebmt .*)\n(.*\n)", readme, re.MULTILINE).groups()
    printed = subprocess.check_output([sys.executable, "-m", *shlex.split(command)])
    assert printed.decode() == shown


def test_the_job_of_the_readme_warns_as_it_shows(default_starter, tmp_path):
    job = re.findall(r"```console\n(.*?)```", PAGES[0].read_text(encoding="utf-8"), re.DOTALL)[1]
    shutil.copytree(ROOT / "docs/sample", tmp_path / "docs/sample")
    environment = os.environ | {"EBMT_BACKGROUND": "starter"}

    for command in re.findall(r"\$ uv run (.*)", job):
        line = [sys.executable, "-m", *shlex.split(command)]
        done = subprocess.run(line, cwd=tmp_path, env=environment, capture_output=True, check=True)

    assert job.endswith(f"{command}\n{done.stderr.decode()}")
    assert "Could not share the draft." in (tmp_path / "en.po").read_text(encoding="utf-8")


if __name__ == "__main__":
    (ROOT / "docs/cli.md").write_text(cli_reference(), encoding="utf-8")
