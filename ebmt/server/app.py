"""The FastAPI application: all the routes, behind the guards."""

from fastapi import Depends, FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from starlette.exceptions import HTTPException

from corpora.errors import DataError
from ebmt.guiding.language_model import ModelError
from ebmt.server import apertium, evidence, libretranslate, review, tmserver
from ebmt.server.editor import routes as editor
from ebmt.server.guards import Access, Guard
from ebmt.server.messages import error_reply
from ebmt.server.service import Service


def create_app(service: Service, access: Access) -> FastAPI:
    """The application. A route's HTTPException or DataError is sent as {"error": "..."}."""
    app = FastAPI(openapi_url=None)  # The generated docs would load scripts from outside.
    app.include_router(libretranslate.public)
    app.mount("/static", editor.static)
    modules = libretranslate, apertium, tmserver, evidence, editor
    private = [module.router(service) for module in modules]
    for router in (*private, review.router(service.base, writable=service.writable)):
        app.include_router(router, dependencies=[Depends(access.check_key)])
    for kind in (HTTPException, DataError, RequestValidationError):
        app.add_exception_handler(kind, _refused)
    app.add_middleware(CORSMiddleware, allow_origins=access.origins, allow_methods=["GET", "POST"])
    app.add_middleware(Guard, access=access)
    return app


async def _refused(request: Request, error: Exception) -> Response:
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        error = DataError(f"Invalid request: {fault['loc'][-1]}: {fault['msg']}.")
    if isinstance(error, ModelError):
        error = HTTPException(502, str(error))
    return error_reply(
        request, error if isinstance(error, HTTPException) else HTTPException(400, str(error))
    )
