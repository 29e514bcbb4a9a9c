from django.http import HttpRequest

from gin_site.htmx import is_htmx
from gin_site.middleware import edition


def layout(request: HttpRequest) -> dict[str, str]:
    """Every template extends `layout`, and so serves as both a page and an htmx fragment."""
    if is_htmx(request):
        return {"layout": "layouts/fragment.html"}
    return {"layout": "layouts/page.html", "edition": edition()}
