"""Measuring what Chromium prints."""

import io
import math

from pypdf import PdfReader


def smallest_type(page, paper):
    """In points, as printed."""
    found = []

    def measure(text, drawing_matrix, text_matrix, font, size):
        if text.strip():
            found.append(size * math.hypot(*text_matrix[:2]) * math.hypot(*drawing_matrix[:2]))

    for sheet in PdfReader(io.BytesIO(page.pdf(format=paper))).pages:
        sheet.extract_text(visitor_text=measure)
    return min(found)
