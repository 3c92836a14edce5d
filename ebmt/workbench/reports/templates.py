"""Jinja templates for self-contained pages."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


def render(template: str, **values: Any) -> str:
    """Render a template, named by its path in the `ebmt` package. Every value is escaped."""
    loader = FileSystemLoader(Path(__file__).parents[2])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.filters["number"] = "{:,}".format
    return environment.get_template(template).render(values)
