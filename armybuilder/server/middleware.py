"""Who is really asking, and by what name. Neither of these runs unless the server's set-up calls for it."""

from collections.abc import Callable
from ipaddress import IPv4Address, IPv6Address, ip_address

from django.conf import settings
from django.core.exceptions import DisallowedHost, MiddlewareNotUsed
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port

View = Callable[[HttpRequest], HttpResponse]

# No one on the internet can own a name that ends so.
_LOCAL = (".local", ".lan", ".home", ".home.arpa", ".internal", ".localhost")


def behind_proxy(get_response: View) -> View:
    """Take the client's address and scheme from a trusted proxy. From anyone else the headers mean nothing."""
    proxies, any_proxy = settings.PROXIES, settings.ANY_PROXY
    if not proxies and not any_proxy:
        raise MiddlewareNotUsed

    def trusted(address: IPv4Address | IPv6Address | None) -> bool:
        return address is not None and any(address in network for network in proxies)

    def middleware(request: HttpRequest) -> HttpResponse:
        meta = request.META
        if any_proxy or trusted(_address(meta.get("REMOTE_ADDR", ""))):
            # Each proxy adds to the right, and the client may have written whatever is to the left.
            for hop in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
                if address := _address(hop):
                    meta["REMOTE_ADDR"] = str(address)
                if not trusted(address):
                    break
            if meta.get("HTTP_X_FORWARDED_PROTO", "").split(",")[0].strip() == "https":
                meta["wsgi.url_scheme"] = "https"
        return get_response(request)

    return middleware


def local_names_only(get_response: View) -> View:
    """For a club's wi-fi: answer to any address, which may change, and to names that only the wi-fi can give."""

    def middleware(request: HttpRequest) -> HttpResponse:
        name, _ = split_domain_port(request.get_host())
        if "." in name and not name.endswith(_LOCAL) and not _address(name):
            raise DisallowedHost(f"Invalid HTTP_HOST header: {name!r}. You may need to add it to ALLOWED_HOSTS.")
        return get_response(request)

    return middleware


def _address(text: str) -> IPv4Address | IPv6Address | None:
    """Some proxies add the port."""
    text = text.strip()
    if text.startswith("["):
        text = text[1:].partition("]")[0]
    elif text.count(":") == 1:
        text = text.partition(":")[0]
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
