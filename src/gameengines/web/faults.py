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
        "There is no such game or seat. Check the link.",
        "ゲームか席が見つかりません。リンクを確かめてください。",
    ),
    "bad_clock": Text(
        "The time for a move is a whole number of seconds, up to 14 days.",
        "1手の持ち時間は、14日以内の秒数（整数）で指定してください。",
    ),
    "invitation_used": Text(
        "This invitation has been used. If that was you, go on in the browser where you took the seat. "
        "If not, somebody else has your seat: ask for a new game.",
        "この招待は使用済みです。自分で使った場合は、席に座ったブラウザで続けてください。"
        "心当たりがなければ、別の人が座っています。新しいゲームを作ってもらってください。",
    ),
    "not_now": Text("That cannot be done at this point of the game.", "今はその操作ができません。"),
    "time_left": Text("That player still has time.", "相手の持ち時間はまだ残っています。"),
    "changed_elsewhere": Text(
        "Another server has changed this game, so nothing was done. Close its pages, and open it again.",
        "別のサーバーがこのゲームを変更したため、何もしていません。ページをすべて閉じて、開き直してください。",
    ),
    "full": Text(
        "The server has no room for another game. Tell whoever runs it.",
        "サーバーに新しいゲームの空きがありません。管理者に知らせてください。",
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
STATUS = {"too_large": 413, "busy": 429, "too_many_games": 429, "failed": 500, "not_stored": 503, "full": 507}


def fault(code: str) -> GameError:
    return GameError(code, _FAULTS[code])


def complaint(error: GameError, lang: str) -> dict[str, object]:
    return {"code": error.code, "error": error.message(lang)}
