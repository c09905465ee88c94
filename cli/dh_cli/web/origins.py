"""The other sites whose pages may use the API."""

from urllib.parse import urlsplit

from dh_events import NotUnderstood

_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(address: str) -> str:
    """An address as a browser states its page's origin. `null` is that of a page which is opened from a file."""
    if address == "null":
        return address
    try:
        parts = urlsplit(address.strip().casefold())
        port = parts.port
    except ValueError:
        parts, port = urlsplit(""), None
    if parts.scheme not in _USUAL_PORTS or not parts.hostname or "*" in parts.netloc or "@" in parts.netloc:
        hint = "Name each site in full, such as: --allow-origin http://localhost:3000"
        raise NotUnderstood("bad_option", f"`{address[:80]}` is not a site's origin.", hint)
    netloc = parts.netloc.removesuffix(f":{port}") if port == _USUAL_PORTS[parts.scheme] else parts.netloc
    return f"{parts.scheme}://{netloc}"
