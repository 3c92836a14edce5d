import pytest
from typer.testing import CliRunner

from ebmt.cli import app


@pytest.fixture
def run():
    """Runs a command in this process. Bad data is raised, as the library raises it."""

    def invoke(*arguments):
        return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)

    return invoke
