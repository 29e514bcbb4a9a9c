"""Compiles the translations into the data folder, since the package may be read-only."""

from pathlib import Path

from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from django.apps import apps
from django.conf import settings


def read_all() -> dict[str, Catalog]:
    """Return the parsed .po files by language code."""
    catalogues = {}
    for path in sorted(Path(apps.get_app_config("game").path).glob("locale/*.po")):
        with path.open("rb") as file:
            catalogues[path.stem] = read_po(file, abort_invalid=True)
    return catalogues


def compile_all() -> None:
    for language, catalogue in read_all().items():
        compile_one(language, catalogue)


def compile_one(language: str, catalogue: Catalog) -> None:
    path = Path(settings.LOCALE_PATHS[0], language, "LC_MESSAGES", "django.mo")
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        write_mo(file, catalogue)
