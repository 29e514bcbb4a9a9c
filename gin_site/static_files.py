"""How the styles, scripts and pictures are stored for serving."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]  # It has no types.
    # The scripts import one another, and must do so by the hashed names that the page loads.
    support_js_module_import_aggregation = True
