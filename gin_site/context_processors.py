from django.http import HttpRequest


def layout(request: HttpRequest) -> dict[str, str]:
    """Every template extends `layout`, and so serves as both a page and an htmx fragment."""
    is_fragment = bool(getattr(request, "htmx", False))
    return {"layout": "layouts/fragment.html" if is_fragment else "layouts/page.html"}
