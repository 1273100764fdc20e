import secrets
import socket
import threading
import webbrowser
from contextlib import closing, suppress
from urllib.parse import urlsplit

import click

from phrasehang.cli.options import Options, WholeNumber, shared
from phrasehang.errors import InputError, excerpt
from phrasehang.extras import require_extra
from phrasehang.language.letters import tidy
from phrasehang.play.player import YOU
from phrasehang.ui.session import report_upgrade
from phrasehang.ui.terminal.console import Console

LOOPBACK, EVERY_ADDRESS = "127.0.0.1", ("0.0.0.0", "::")
# Reserved for examples, so it is nobody's. Asking for the route to it sends nothing.
FAR_AWAY = ("192.0.2.1", 9)


@click.command()
@click.option(
    "--port",
    type=WholeNumber(0, 65535),
    default=8080,
    metavar="N",
    help="8080 unless given; 0 takes any free port.",
)
@click.option("--share", is_flag=True, help="Let the local network in, and not only this machine.")
@click.option("--host", metavar="ADDRESS", help="The address to listen on.")
@click.option("--public-url", metavar="URL", help="Its address behind a proxy, for links.")
@click.option("--no-open", is_flag=True, help="Do not open a browser.")
@click.option(
    "--erase-guests", is_flag=True, help="Erase every guest, room, class and lesson, and stop."
)
@shared("player", "seed", "json")
def web(
    port: int,
    share: bool,
    host: str | None,
    public_url: str | None,
    no_open: bool,
    erase_guests: bool,
    options: Options,
) -> None:
    """Play in a browser: alone, by a link, in a room or as a lesson."""
    require_extra("web")
    from phrasehang.serving import is_loopback, listen, serve_until_stopped, server_for, url_of
    from phrasehang.web.application import REQUEST_SECONDS, application
    from phrasehang.web.site import Site, erase_guests_file

    console = Console(options.as_json)
    if erase_guests:
        erase_guests_file()
        console.say("Every guest, room, class and lesson is erased. Your own records are kept.")
        return
    host = host or (EVERY_ADDRESS[0] if share else LOOPBACK)
    if not (share or is_loopback(host)):
        raise InputError(f"{excerpt(host)} would let other machines in; add --share to mean it")
    machine = socket.gethostname().lower()
    names = {"localhost", machine, f"{machine}.local", host.lower(), _name_in(public_url)} - {""}
    with listen(host, port) as listener:
        port, listens_everywhere = listener.getsockname()[1], host in EVERY_ADDRESS
        own = url_of(LOOPBACK if listens_everywhere else host, port)
        join = public_url or url_of(_network_address() if listens_everywhere else host, port)
        with closing(Site(tidy(options.player) or YOU, join.rstrip("/"), options.seed)) as site:
            is_shared = bool(public_url) or not is_loopback(host)
            _announce(console, f"{own}/#token={site.access.token}", join, is_shared)
            if not no_open:
                # Other users can read a browser's command line, so this token works only once.
                site.access.single_use_tokens.add(token := secrets.token_urlsafe(24))
                link = f"{own}/#token={token}"
                threading.Thread(target=webbrowser.open, args=[link], daemon=True).start()
            try:
                serve_until_stopped(server_for(application(site, names), REQUEST_SECONDS), listener)
            finally:
                report_upgrade(site.host.ledger.database)


def _name_in(url: str | None) -> str:
    if url is None:
        return ""
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and parts.path in ("", "/"):
            import idna

            name = parts.hostname  # a browser sends it in ASCII
            return name if name.isascii() else idna.encode(name, uts46=True).decode()
    raise InputError(f"--public-url must be like https://games.example.org, not {excerpt(url)}")


def _network_address() -> str:
    """This machine's, as the local network sees it."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe, suppress(OSError):
        probe.connect(FAR_AWAY)
        return str(probe.getsockname()[0])
    return f"{socket.gethostname()}.local"


def _announce(console: Console, url: str, join: str, is_shared: bool) -> None:
    console.show([[("", "Your own link; keep it to yourself: "), ("key", url)]], wrapped=False)
    if is_shared:
        console.say("Anyone who can reach ", ("key", join), " can play as a guest.")
        if join.startswith("http:"):
            console.say("That is everyone on this machine's networks, and it is not encrypted.")
        console.say("To be the host on your phone, add your link's #token= part to that address.")
    else:
        console.say("Only this machine can reach it. ", ("key", "--share"), " lets guests in.")
    console.say(("faint", "Ctrl-C stops it. Games, rooms and lessons are kept."))
    if console.as_json:
        console.emit({"url": url, "join": join})
