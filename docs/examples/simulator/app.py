"""A web simulator for Celestial Gaze: `python docs/examples/simulator/app.py`."""

import argparse
import secrets
import time

import flask

from gameengines import GameError, SheetError, Text, celestial

FIELDS = ("name", "vitality", "reflexes", "intelligence", "patterns", "skills", "plans")
ODDS_GAMES, ODDS_SECONDS = 500, 20
TOO_SLOW = Text("These battles take too long to count.", "時間がかかりすぎるため、勝率を計算できません。")
BAD_SEED = Text("The seed must be a whole number.", "シードは整数で入力してください。")

app = flask.Flask(__name__)
app.config.update(MAX_CONTENT_LENGTH=1_000_000, MAX_FORM_MEMORY_SIZE=1_000_000)


def language():
    asked = flask.request.values.get("lang")
    return asked if asked in ("en", "ja") else flask.request.accept_languages.best_match(["en", "ja"], "en")


def as_fields(character):
    texts = {field: str(getattr(character, field)) for field in FIELDS[:4]}
    lists = {field: "、".join(map(str, getattr(character, field))) for field in ("patterns", "skills")}
    return {**texts, **lists, "plans": character.plans.source}


def typed(side):
    return {field: flask.request.form.get(f"{side}-{field}", "") for field in FIELDS}


@app.route("/", methods=["GET", "POST"])
def page():
    presets = {name: as_fields(character) for name, character in celestial.presets().items()}
    sides, problems, result = {"a": presets["Duelist"], "b": presets["Warden"]}, {}, {}
    if flask.request.method == "POST":
        sides = {side: typed(side) for side in "ab"}
    if job := flask.request.form.get("do"):
        characters = []
        for side, fields in sides.items():
            try:
                characters.append(celestial.Character.from_fields(**fields))
            except SheetError as error:
                for problem in error.problems:
                    problems.setdefault(f"{side}-{problem.field}", []).append(problem.message(language()))
        try:
            result = {} if problems else fight(job, *characters)
        except GameError as error:
            result = {"error": error.message(language())}
    return flask.render_template(
        "page.html", lang=language(), presets=presets, sides=sides, problems=problems, **result
    )


def fight(job, a, b):
    lang, seed = language(), flask.request.form.get("seed", "").strip() or str(secrets.randbelow(10**6))
    if not (seed.isdecimal() and len(seed) < 40):
        return {"error": BAD_SEED[lang]}
    seed, deadline = int(seed), time.monotonic() + ODDS_SECONDS

    def watch(done, total):
        if time.monotonic() > deadline:
            raise GameError("too_slow", TOO_SLOW)

    if job == "odds":
        return {
            "seed": seed,
            "names": [a.name, b.name],
            "odds": celestial.odds(a, b, games=ODDS_GAMES, seed=seed, progress=watch),
        }
    record = celestial.battle(a, b, seed=seed)
    log = (
        celestial.explain(record, a, b, seed=seed, lang=lang)
        if "explain" in flask.request.form
        else record.log(lang)
    )
    return {
        "seed": seed,
        "log": log,
        "picture": celestial.to_svg(celestial.view(record.state, None), lang=lang),
    }


@app.post("/menu/<side>")
def menu(side):
    return celestial.templates.menu(language(), menu_character(side))


@app.post("/fill/<side>")
def fill(side):
    try:
        filled = celestial.templates.fill(
            flask.json.loads(flask.request.form["tree"]), language(), menu_character(side)
        )
    except GameError as error:
        return {"sentence": error.message(language())}
    except (ValueError, RecursionError):
        flask.abort(400)
    return {"sentence": filled.sentence, "text": filled.text}


def menu_character(side):
    """Whose skills and patterns the menus offer; None, for all, while the form is unfinished."""
    fields = typed(side)
    try:
        return celestial.Character.from_fields(patterns=fields["patterns"], skills=fields["skills"])
    except SheetError:
        return None


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8000)
    app.run(host="127.0.0.1", port=parser.parse_args().port)
