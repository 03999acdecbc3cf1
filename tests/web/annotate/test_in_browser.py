import io
import re

from playwright.sync_api import expect

import anaphora

STORY = "Mara Lind sold her boat. It leaked. The buyer thanked her."
RECIPE = "Preheat the oven. Split the eggs into yolks and whites. Whisk the yolks. Pour milk into the bowl."
CIDER = "We pressed the apples and bottled the juice. The bottles were green."
SCRIPT = '<script>alert(1)</script><img src=x onerror="alert(2)">'


def chains_of(doc):
    return [[doc.text_of(m) or f"∅ {doc.text[slice(*m.head)]}" for m in chain] for chain in doc.chains()]


def finish(seen):
    seen.press("Finish")
    expect(seen.page.get_by_role("heading", name="Documents")).to_be_visible()


def test_a_new_folder_with_texts_goes_from_its_first_page_to_corrected_suggestions(project, visit):
    client = project(None)
    (client.folder / "story.txt").write_text("Nadia Okafor opened a bakery. Her bread sells out by noon.")
    seen = visit(client)
    expect(seen.page.get_by_text("Import the 1 file in this folder")).to_be_visible()
    seen.press("Start")
    seen.page.get_by_role("link", name="Annotate the next").click()
    seen.settle()
    assert seen.texts(".m[data-tag]") == ["Nadia Okafor", "Her"]
    seen.click_word("Her")
    seen.act("Split off")
    finish(seen)
    assert ["Her"] in chains_of(next(anaphora.read(client.folder)))


def test_chains_by_mouse_alone(project, visit):
    client = project("chains", STORY)
    seen = visit(client, "document/1")
    seen.drag(seen.word("Mara"), seen.word("Lind"))
    seen.act("Mention")
    for nth in (0, 1):
        seen.click_word("her", nth)
        seen.act("Link")
        seen.click_word("Mara")
    seen.click_word("boat")
    seen.act("Mention", "Move the span's start to the left")
    seen.click_word("It")
    seen.act("Mention", "Merge")
    seen.click_word("boat")
    assert seen.texts(".chain strong") == ["Mara Lind", "her boat"]
    seen.click_word("buyer")
    seen.act("Mention", "Remove", "↶ Undo", "↶ Undo", "↷ Redo")
    finish(seen)
    doc = next(anaphora.read(client.folder))
    assert chains_of(doc) == [["Mara Lind", "her", "her"], ["her boat", "It"], ["buyer"]]


def test_chains_and_a_dropped_subject_by_keyboard_alone_across_a_reload(project, visit):
    # The first character takes two of a JavaScript string's units, and one of our offsets.
    client = project("chains", "🛶 Marta Gil abrió una tienda. Vende libros. Ella sonríe.", lang="es")
    seen = visit(client, "document/1")
    seen.keys("ArrowRight ArrowRight Shift+ArrowRight m Control+ArrowRight z Enter")
    assert seen.texts(".m") == ["Marta Gil", "∅"]
    seen.page.reload()
    seen.settle()
    assert seen.texts(".m.active") == ["∅"]
    seen.keys("Control+z")
    assert seen.texts(".m[data-tag]") == []
    seen.keys("Control+Shift+z Control+ArrowRight 1 Enter k Shift+s")
    assert seen.texts(".m[data-tag]") == ["∅", "Ella"]
    seen.keys("g Enter c")
    seen.page.keyboard.type("Is it the shop?")
    seen.page.keyboard.press("Control+Enter")
    expect(seen.page.locator(".count")).to_have_text("1")
    seen.page.keyboard.press("Control+Enter")
    expect(seen.page.get_by_text("You have finished 1 of 1")).to_be_visible()
    assert chains_of(next(anaphora.read(client.folder))) == [["Marta Gil", "∅ Vende", "Ella"]]
    assert [(own["quoted"], own["text"]) for own in client("progress")["comments"]] == [
        ("“Vende”", "Is it the shop?")
    ]


def check_recipe(client):
    doc = next(anaphora.read(client.folder))
    events = [(doc.text[e.start : e.end], e.relation, len(e.inputs), len(e.outputs)) for e in doc.events]
    assert events == [
        ("Preheat", None, 0, 0),
        ("Split", "separation", 1, 2),
        ("Whisk", "transformation", 1, 1),
        ("Pour", "aggregation", 2, 1),
    ]
    assert doc.events[2].inputs == doc.events[1].outputs[:1]
    assert [doc.text_of(doc.mentions[own.anaphor]) for own in doc.links if own.subtype == "metonymy"] == [
        "the bowl"
    ]
    assert b",METONYM," in client.exported("cutl")


def test_a_process_graph_by_keyboard_alone(project, visit):
    client = project("process", RECIPE)
    seen = visit(client, "document/1")
    two = "ArrowRight Shift+ArrowRight"
    seen.keys(f"ArrowRight e g Control+ArrowRight e s {two} 1")
    seen.keys("ArrowRight ArrowRight ArrowRight r ArrowRight ArrowRight r r")
    assert seen.texts(".m.output") == ["yolks", "whites"]
    seen.keys(f"Control+ArrowRight e {two} 1 ArrowUp ArrowUp 1 d")
    seen.keys("h Control+ArrowRight e ArrowRight 1 ArrowRight ArrowRight 2 p y ArrowUp ArrowUp 2")
    assert seen.texts(".graph .verb small") == ["light", "separation", "transformation", "aggregation"]
    seen.page.keyboard.press("Control+Enter")
    expect(seen.page.get_by_text("You have finished 1 of 1")).to_be_visible()
    check_recipe(client)


def test_a_process_graph_by_mouse_alone_across_a_reload(project, visit):
    client = project("process", RECIPE)
    tab = client.open()
    for words in ("the eggs", "yolks", "whites", "the yolks", "milk"):
        tab("add_phrase", **tab.span(words))
    seen = visit(client, "document/1")

    def event(verb, *cells):
        seen.click_word(verb)
        seen.act("Event")
        choose(*cells)

    def choose(*cells):
        for cell in cells:
            seen.page.get_by_label(cell, exact=True).click()
            seen.settle()

    event("Preheat")
    seen.act("Light")
    event("Split", "the eggs: input 1")
    assert seen.texts(".relation") == ["Transformation"]
    seen.act("Separation")
    seen.page.reload()
    choose("yolks: result 1", "whites: result 2")
    event("Whisk", "Result 1 of “Split”: input 1", "the yolks: input 1", "Result 2 of “Split”: discard")
    event("Pour", "Result of “Whisk”: input 1", "milk: input 2")
    seen.drag(seen.word("the", 3), seen.word("bowl"))
    seen.act("Phrase")
    choose("the bowl: input 1", "the bowl: container")
    assert seen.texts(".slots tbody th > span") == ["Result of “Whisk”", "milk", "the bowl", "Its result"]
    assert seen.page.locator(".graph .verb").count() == 4
    finish(seen)
    check_recipe(client)


def test_pairs_go_down_the_tree_one_question_at_a_time(project, visit):
    client = project("pairs", CIDER)
    seen = visit(client, "document/1")
    seen.drag(seen.word("the"), seen.word("apples"))
    seen.act("New pair")
    seen.drag(seen.word("the", 1), seen.word("juice"))
    seen.act("Add the pair", "No")
    seen.page.reload()
    expect(seen.page.locator(".question h3")).to_contain_text("a role, a facet")
    seen.act("No", "Yes")
    expect(seen.page.locator(".question h3")).to_have_text("✓ Transformation")
    seen.keys("ArrowRight a Control+ArrowRight Shift+ArrowRight a n n n n")
    expect(seen.page.locator(".question h3")).to_have_text("✓ Non-identity")
    seen.keys("r n n n y")
    finish(seen)
    doc = next(anaphora.read(client.folder))
    pairs = [
        (*(doc.text_of(doc.mentions[n]) for n in (k.antecedent, k.anaphor)), k.relation) for k in doc.links
    ]
    assert pairs == [("the apples", "the juice", "transformation"), ("the juice", "The bottles", "bridging")]


def test_two_annotators_through_adjudication_to_export(project, visit, client_of):
    client = project("chains", STORY)
    mei = visit(client, "team")
    mei.page.get_by_label("Your name").fill("Mei")
    mei.page.get_by_label("Password").fill(client.password)
    mei.press("Turn logins on")
    mei.press("Add a person…")
    mei.page.get_by_label("Name").fill("Ivo")
    mei.page.get_by_label("Password").fill(client.password)
    mei.press("Add")
    expect(mei.page.get_by_role("button", name="Change Ivo")).to_be_visible()
    mei.page.get_by_label("People for each document").fill("2")
    mei.press("Assign")
    expect(mei.page.get_by_text("✓ Assigned")).to_be_visible()

    ivo = visit(client_of(client.url), "document/1")
    ivo.page.get_by_label("Name").fill("Ivo")
    ivo.page.get_by_label("Password").fill(client.password)
    ivo.press("Log in")
    mei.page.goto(f"{client.url}/#/document/1")
    opening = "ArrowRight Shift+ArrowRight m ArrowRight ArrowRight ArrowRight 1 Enter"
    # Mei takes "It" for Mara, and Ivo misses the last "her".
    mei.keys(
        f"{opening} Control+ArrowRight 1 Enter Control+ArrowRight ArrowRight ArrowRight ArrowRight 1 Enter"
    )
    ivo.keys(f"{opening} Control+ArrowRight m")
    finish(ivo)
    assert "Mei" not in ivo.page.inner_text("body")
    finish(mei)

    mei.page.get_by_role("link", name="Progress").click()
    expect(mei.page.locator(".agreement tbody td")).to_have_text(["Mei and Ivo", "1", "85.7", "28.6"])
    mei.page.get_by_role("link", name="Documents").click()
    mei.press("Adjudicate")
    expect(mei.page.locator(".reading .lines")).to_have_text(
        ["Same as “her”", "Opens a chain", "Same as “her”"]
    )
    mei.act("Follow Ivo here", "Finish")
    expect(mei.page.locator(".status")).to_contain_text("still open: 1")
    mei.keys("1")
    finish(mei)
    mei.page.get_by_role("link", name="Export").click()
    mei.page.get_by_label("Format").select_option("conllu")
    with mei.page.expect_download() as download:
        mei.press("Download")
    doc = next(anaphora.read(io.BytesIO(download.value.path().read_bytes()), "conllu"))
    assert chains_of(doc) == [["Mara Lind", "her", "her"], ["It"]]

    ivo.page.reload()
    ivo.page.get_by_role("link", name="Adjudicated").click()
    expect(ivo.page.locator(".reading h2")).to_have_text(
        [re.compile(name) for name in ("Mei", "Ivo", "Gold")]
    )


def test_a_second_tab_is_told_of_the_conflict_and_then_sees_the_first_ones_work(project, visit):
    client = project("chains", STORY)
    first, second = visit(client, "document/1"), visit(client, "document/1")
    second.settle()
    first.keys("ArrowRight m")
    second.keys("ArrowRight ArrowRight m")
    expect(second.page.get_by_role("dialog")).to_contain_text("changed in another tab")
    second.press("Load the newer version")
    expect(second.page.locator(".m")).to_have_text(["Mara"])
    assert list(client.open().marks["mentions"]) == ["0-4"]


def test_markup_in_a_text_a_name_or_a_comment_stays_text(project, visit):
    client = project("chains")
    client("people", {"name": SCRIPT, "password": client.password})
    seen = visit(client)

    def shows_it(times):
        expect(seen.page.locator("body")).to_contain_text(
            re.compile(f"({re.escape(SCRIPT)}.*){{{times}}}", re.S)
        )
        assert seen.page.locator("body script, body img[src=x]").count() == 0

    seen.press("Import…")
    seen.page.get_by_label("Or paste a text").fill(f"{SCRIPT} left.")
    seen.page.get_by_label("Its name").fill(SCRIPT)
    seen.press("Import")
    expect(seen.page.get_by_role("dialog")).to_have_count(0)
    shows_it(4)
    seen.page.get_by_role("link", name="Annotate the next").click()
    seen.drag(seen.word("<"), seen.word("left"))
    seen.act("Mention", "⚑ Flag")
    seen.page.get_by_label("What is wrong?").fill(SCRIPT)
    seen.press("Save")
    expect(seen.page.locator(".count")).to_have_text("1")
    shows_it(2)
    finish(seen)
    seen.press("Adjudicate")
    seen.settle()
    shows_it(4)
    for place in ("progress", "team", "export"):
        seen.page.goto(f"{client.url}/#/{place}")
        expect(seen.page.get_by_role("heading", name=place.title(), exact=True)).to_be_visible()
        shows_it(5 if place == "progress" else 2)
