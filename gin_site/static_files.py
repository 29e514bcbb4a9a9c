"""The storage that gives static files hashed names and compresses them."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]  # It has no types.
    # Rewrite JavaScript `import` statements too, so that they use the hashed file names.
    support_js_module_import_aggregation = True
