"""The exported files play in Safari's engine too."""

from tests.web.test_old_browsers import webkit  # noqa: F401 - a fixture


def test_a_lesson_and_a_dare_in_webkit(webkit, cli, write, tmp_path, host):  # noqa: F811
    words, lesson = write("Word,Clue\ndog (n.),barks\n", "words.csv"), tmp_path / "lesson.html"
    assert cli("export", words, "--output", lesson).status == 0
    webkit.command("url", url=lesson.as_uri()), webkit.see("Your name")
    (field,) = webkit.command("element", using="css selector", value="input").values()
    webkit.command(f"element/{field}/value", text="Ada"), webkit.click("form .primary")
    for selector in ("dialog .primary", *(f"[data-key={c}]" for c in "dxog"), ".next .primary"):
        webkit.click(selector)
    webkit.see("Send this code")
    code = webkit.value_of("document.querySelector('dialog input').value")
    assert cli("mark", words, "--json", input=code).json["entries"][0]["moves"] == [*"dxog"]

    assert cli("export", "--pack", words, "--output", tmp_path / "site").status == 0
    link = cli("dare", "big dog", "--site", f"{host(tmp_path).url}/site").out.strip()
    webkit.command("url", url=link)
    webkit.click("dialog .primary"), webkit.click("[data-key=g]"), webkit.see("G is there 2 times.")
