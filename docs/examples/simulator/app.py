"""A web simulator for Celestial Gaze: `python docs/examples/simulator/app.py`.

The server keeps nothing. `/` is a whole simulator without JavaScript, and the other routes serve its scripts.
"""

import argparse
import re
import secrets
import time

import flask
from flask import request

from gameengines import GameError, PlanError, PlanLimitError, SheetError, Text, celestial, plan

FIELDS = ("name", "japanese_name", "vitality", "reflexes", "intelligence", "patterns", "skills", "plans")
ODDS_GAMES, USAGE_GAMES = 500, 100
ODDS_SEED = 1  # the same dice each time, so that a change in the odds comes from the characters
MAX_SECONDS, MAX_LOG_LINES, MAX_REOPENED = 20, 5000, 50  # the library bounds each battle and each plan
TOO_SLOW = Text("These battles take too long to count.", "時間がかかりすぎるため、勝率を計算できません。")
BAD_SEED = Text("The seed must be a whole number.", "シードは整数で入力してください。")
CARD = Text("Plan {}", "プラン{}")
LINE = re.compile(r"(?:plan \d+, |プラン\d+、)?(?:line |(?=\d+行目))(\d+)(?:行目)?")  # as reasons cite one

app = flask.Flask(__name__)
app.config.update(MAX_CONTENT_LENGTH=1_000_000, MAX_FORM_MEMORY_SIZE=1_000_000)
app.jinja_options = {"trim_blocks": True}


def language():
    asked = request.values.get("lang")
    return asked if asked in ("en", "ja") else request.accept_languages.best_match(["en", "ja"], "en")


def render(template, lang, **values):
    return flask.render_template(template, lang=lang, t=lambda en, ja: Text(en, ja)[lang], **values)


# Characters


def typed(side):
    return {field: request.form.get(f"{side}-{field}", "") for field in FIELDS}


def as_fields(character):
    texts = {field: str(getattr(character, field)) for field in FIELDS}
    lists = {field: "、".join(map(str, getattr(character, field))) for field in ("patterns", "skills")}
    return {**texts, **lists, "plans": character.plans.source}


def by_field(side, problems):
    messages = {}
    for problem in problems:
        messages.setdefault(f"{side}-{problem.field}", []).append(problem.message(language()))
    return messages


def read(side):
    """A side's character, or None; and its problems."""
    try:
        return celestial.Character.from_fields(**typed(side)), {}
    except SheetError as error:
        return None, by_field(side, error.problems)


def build(side):
    """A character with only this side's patterns and skills; None while those are unfinished."""
    fields = typed(side)
    try:
        return celestial.Character.from_fields(patterns=fields["patterns"], skills=fields["skills"])
    except SheetError:
        return None


@app.post("/check/<side>")
def check(side):
    """All that the page shows beside a character's fields. Each `plan` is put into words, if menus can."""
    (character, problems), built, lang = read(side), build(side), language()
    reopened, mend = [], None
    for text in request.form.getlist("plan")[:MAX_REOPENED]:
        try:
            filled = filter(None, celestial.templates.reopen(text, lang, built))
            reopened += [(text, {"sentence": each.sentence, "tree": each.tree}) for each in filled]
        except PlanError:
            continue  # it is among the problems, or else uses a name that another plan shares
    try:
        celestial.compile_plan(typed(side)["plans"], character=built)
    except PlanError as error:
        mend = next(({"line": e.mended_line, "text": e.mended} for e in error.errors if e.mended), None)
    return {
        "problems": problems,
        "notes": by_field(side, celestial.check_sheet(character) if character else ()),
        "reopened": reopened,
        "mend": mend,
        "skills": built and [skill.name for skill in built.skills],
        "patterns": built and [[pattern.name, pattern.panels] for pattern in built.patterns],
        "sheet": character and celestial.format_character(character),
    }


@app.post("/read")
def read_sheet():
    """The fields of a whole sheet: the form's `sheet`, or else a file sent as the body."""
    sheet = request.form.get("sheet", request.get_data())
    try:
        character = celestial.parse_character(sheet)
    except SheetError as error:
        return {"error": error.message(language()), "line": error.problems[0].line}
    # What is true of the character itself will stand beside its fields.
    shown = {note.code for note in celestial.check_sheet(character)}
    notes = [note.message(language()) for note in celestial.check_sheet(sheet) if note.code not in shown]
    return {"fields": as_fields(character), "notes": notes}


@app.post("/menu/<side>")
def menu(side):
    return celestial.templates.menu(language(), build(side))


@app.post("/fill/<side>")
def fill(side):
    try:
        filled = celestial.templates.fill(flask.json.loads(request.form["tree"]), language(), build(side))
    except GameError as error:
        return {"sentence": error.message(language())}
    except (ValueError, RecursionError):
        flask.abort(400)
    return {"sentence": filled.sentence, "text": filled.text}


# Reasons, in the words of the page's cards


def cards(side, character):
    """For each line of a side's plans, its card's name, and its sentence if menus can make it.

    The page sends the text of each card as `a-plan` or `b-plan`.
    """
    source, end, found = typed(side)["plans"], 0, {}
    for number, text in enumerate(request.form.getlist(f"{side}-plan")[:MAX_REOPENED], 1):
        if (start := source.find(text, end)) < 0:
            break
        end = start + len(text)
        card = {"name": CARD[language()].format(number), "sentence": sentence(text, character)}
        card["branches"] = "else" in text
        for line in range(source.count("\n", 0, start) + 1, source.count("\n", 0, end) + 2):
            found[line] = None if line in found else card  # a line that two plans share names neither
    return found


def sentence(text, character):
    try:
        filled = celestial.templates.reopen(text, language(), character)
    except PlanError:
        return None
    return filled[0].sentence if len(filled) == 1 and filled[0] else None


def reword(reason, cards):
    """A line of `explain`, with cards in place of the lines and the code that menus wrote."""
    colon = Text(": ", "：")[language()]

    def name(cited):
        card = cards.get(int(cited[1]))
        return card["name"] if card and card["sentence"] else cited[0]

    cited = LINE.search(reason, reason.find(" ← ") + 1)
    card = cited and cards.get(int(cited[1]))
    if not card:
        return reason
    before, after = reason[: cited.start()], reason[cited.end() :]
    is_verdict = before == ">   "
    if not card["sentence"]:
        place = card["name"] + Text(", ", "、")[language()] + cited[0]
        return before + place + LINE.sub(name, after) if is_verdict else reason
    if is_verdict:
        command, _, verdict = after.partition(colon)
        # A sentence with two branches would not say which of them the verdict is on.
        words = card["sentence"] + (f" ({command.strip(', ')})" if card["branches"] else "")
        return f"{before}{card['name']}{colon}{words} → {LINE.sub(name, verdict)}"
    return before + card["name"] + ("" if after.startswith(colon) else after)


def choosers(record):
    """The seat behind each choice that `explain` gives reasons for."""
    state = record.start
    for step in record.steps():
        if len(celestial.view(state, step.player).legal_actions) > 1:
            yield step.player
        state = step.state


# Battles


def fight(job):
    """The result of a job, for the templates; or the fields' `problems`, or an `error`."""
    (a, problems_a), (b, problems_b) = read("a"), read("b")
    problems = problems_a | problems_b
    seed = request.form.get("seed", "").strip()
    if seed and not (seed.isdecimal() and len(seed) < 40):
        problems["seed"] = [BAD_SEED[language()]]
    if problems:
        return {"problems": problems}
    seed = int(seed or (ODDS_SEED if job in ("odds", "usage") else secrets.randbelow(10**6)))
    deadline = time.monotonic() + MAX_SECONDS

    def watch(*progress):
        if time.monotonic() > deadline:
            raise GameError("too_slow", TOO_SLOW)

    def start(seed):
        watch()
        return celestial.new_game(a, b, seed=seed)

    result = {"seed": seed, "names": celestial.view(celestial.new_game(a, b, seed=seed), None).shown_names}
    result["advice"] = [celestial.check_sheet(a), celestial.check_sheet(b)]
    result["cards"] = [cards("a", a), cards("b", b)]
    try:
        if job == "odds":
            return result | {"odds": celestial.odds(a, b, games=ODDS_GAMES, seed=seed, progress=watch)}
        if job == "usage":
            return result | {"usage": plan.usage(start, [a.plans, b.plans], games=USAGE_GAMES, seed=seed)}
        return result | battle(a, b, seed, language(), result["cards"])
    except GameError as error:
        return {"error": error.message(language())}


def battle(a, b, seed, lang, cards):
    try:
        record, stopped = celestial.battle(a, b, seed=seed), None
    except PlanLimitError as error:
        record, stopped = error.record, error
    story = record.log(lang)
    told = celestial.explain(record, a, b, seed=seed, lang=lang) if "explain" in request.form else story
    log, events, seats = [], story.split("\n")[::-1], choosers(record)
    for line in told.split("\n"):  # a reason starts with ">", but so may a name
        if events[-1:] == [line]:
            log.append((events.pop(), "turn" if line.startswith("==") else ""))
            continue
        if not line.startswith(">   "):
            seat = next(seats)
        log.append((reword(line, cards[seat]), f"reason seat-{seat + 1}"))
    view = celestial.view(record.state, None)
    return {
        "outcome": record.outcome,
        "ending": record.outcome and celestial.SPEC.endings[record.outcome.reason],
        "stopped": stopped,
        "view": view,
        "log": log[:MAX_LOG_LINES],
        "left_out": len(log[MAX_LOG_LINES:]),
        "picture": celestial.to_svg(view, lang=lang),
    }


@app.post("/run")
def run():
    """A result in pieces. The page keeps the summary, in both languages, and can ask for the rest again."""
    result = fight(request.form.get("do"))
    if "seed" not in result:
        return result
    return {
        "seed": str(result["seed"]),
        "rate": result["odds"].wins[0] / ODDS_GAMES if "odds" in result else None,
        "summary": {lang: render("summary.html", lang, **result) for lang in ("en", "ja")},
        "details": render("details.html", language(), **result),
    }


@app.route("/", methods=["GET", "POST"])
def page():
    lang, job = language(), request.form.get("do")
    presets = {
        key: as_fields(each) | {"name": Text(each.name, each.japanese_name)[lang], "japanese_name": ""}
        for key, each in celestial.presets().items()
    }
    sides = {"a": presets["Duelist"], "b": presets["Revenant"]}
    if request.method == "POST":
        sides = {side: typed(side) for side in sides}
    shown = {"reference": celestial.SPEC.reference(lang=lang), "rules": celestial.Rules(), "problems": {}}
    return render("page.html", lang, presets=presets, sides=sides, **shown | (fight(job) if job else {}))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    app.run(host="127.0.0.1", port=parser.parse_args().port)
