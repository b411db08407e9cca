"""The server's own refusals."""

from __future__ import annotations

from gameengines import GameError, Text

_FAULTS = {
    "bad_request": Text("The server cannot read that request.", "リクエストを読み取れません。"),
    "too_large": Text("That is too much text to send.", "テキストが長すぎて送れません。"),
    "bad_seats": Text(
        "Choose a player for each seat. If a friend plays, one seat must be yours.",
        "すべての席のプレイヤーを選んでください。友だちと遊ぶときは、1席を自分の席にします。",
    ),
    "no_table": Text(
        "There is no such game or seat. Check the link. Old games are deleted.",
        "ゲームか席が見つかりません。リンクを確かめてください。古いゲームは削除されます。",
    ),
    "crowded": Text("Too many pages are open.", "開いているページが多すぎます。"),
    "replaced": Text(
        "This seat was opened in other pages. Reload to play here.",
        "この席は別のページで開かれました。ここで続けるには再読み込みしてください。",
    ),
    "watching": Text("You are only watching.", "観戦中は操作できません。"),
    "no_hints": Text(
        "Hints are for games against the computer.", "ヒントはコンピュータとの対戦でだけ使えます。"
    ),
    "busy": Text(
        "The server is still working on earlier requests. Try again soon.",
        "前のリクエストを処理中です。少し待ってからもう一度試してください。",
    ),
    "too_many_games": Text(
        "The server takes no more new games for now. Try again later.",
        "今は新しいゲームを作れません。時間をおいて試してください。",
    ),
    "too_slow": Text("That takes too long to work out.", "時間がかかりすぎるため、計算できません。"),
    "failed": Text("The server failed to work that out.", "サーバーでの計算に失敗しました。"),
    "not_stored": Text(
        "The server could not store that, so nothing has changed. Try again later.",
        "サーバーに保存できなかったため、何も変わっていません。時間をおいて試してください。",
    ),
}
STATUS = {"too_large": 413, "busy": 429, "too_many_games": 429, "failed": 500, "not_stored": 503}


def fault(code: str) -> GameError:
    return GameError(code, _FAULTS[code])


def complaint(error: GameError, lang: str) -> dict[str, object]:
    return {"code": error.code, "error": error.message(lang)}
