"""Sending a file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def download(data: bytes, title: str, extension: str, content_type: str) -> HttpResponse:
    name = f"{slugify(title, allow_unicode=True)[:80] or 'list'}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(data, content_type=content_type, headers={"Content-Disposition": disposition})
