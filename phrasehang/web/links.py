"""A link for others to follow, with its QR code."""

import segno

from phrasehang.play.views import Message
from phrasehang.web.routing import Call


class Link(Message, frozen=True):
    url: str
    modules: list[str]  # the QR code's rows, with 1 for a dark square


def link_to(call: Call, screen: str) -> Link:
    url = f"{call.site.join_url}/#/{screen}"
    return Link(url, ["".join(map(str, row)) for row in segno.make_qr(url).matrix])
