"""A club's published forces as an Atom feed."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.feedgenerator import Atom1Feed
from django.utils.html import escape

from armybuilder.clubs.models import Club

from .. import forces
from .public import public


@public
def feed(request: HttpRequest, key: str) -> HttpResponse:
    """It takes the same filters as the club's page."""
    club = get_object_or_404(Club, slug=key)
    absolute = request.build_absolute_uri
    atom = Atom1Feed(
        title=f"{club}: published forces",
        link=absolute(club.get_absolute_url()),
        description="",
        feed_url=absolute(),
        author_name=club.name,
    )
    for force in forces.filtered(club, request.GET)[:50]:
        frozen = force.frozen
        address = absolute(force.get_absolute_url())
        waiver = f"Not legal, and published under a waiver: {force.waiver}" if force.waiver else ""
        title = f"{frozen.title} (version {force.number})" if force.number > 1 else frozen.title
        atom.add_item(
            title=title,
            link=address,
            unique_id=address,
            # Feed readers take a summary as HTML.
            description=escape(" · ".join(filter(None, (frozen.game, frozen.summary, force.note, waiver)))),
            author_name=force.player or None,
            pubdate=force.published_at,
            updateddate=force.published_at,
            categories=[frozen.game],
        )
    return HttpResponse(atom.writeString("utf-8"), content_type=atom.content_type)
