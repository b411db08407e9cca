BEGIN TRANSACTION;
CREATE TABLE activity (
    id TEXT PRIMARY KEY REFERENCES tables ON DELETE CASCADE, touched, to_move, is_over) WITHOUT ROWID;
INSERT INTO "activity" VALUES('old',4000000000.0,0,0);
CREATE TABLE moves (
    id TEXT REFERENCES tables ON DELETE CASCADE, ply, seat, text, PRIMARY KEY (id, ply)) WITHOUT ROWID;
INSERT INTO "moves" VALUES('old',3,0,'play K');
INSERT INTO "moves" VALUES('old',4,1,'play I');
CREATE TABLE tables (id TEXT PRIMARY KEY, game, options, seats, save);
INSERT INTO "tables" VALUES('old','combinator','{}','[{"kind": "host", "name": "Ann", "joined": true, "key": "ann"}, {"kind": "quick", "name": "", "joined": true, "key": ""}]','{"format": "gameengines", "version": 1, "game": "combinator", "revision": 1, "actions": ["play I", "play I"], "digest": "b8d8585746c988f68498975c5efd53c7", "setup": {"rules": {"mode": "short", "deck": [{"rule": "I x = x", "copies": 5, "points": 5}, {"rule": "K x y = x", "copies": 4, "points": 4}, {"rule": "T x y = y x", "copies": 3, "points": 3}, {"rule": "C x y z = x z y", "copies": 2, "points": 2}, {"rule": "S x y z = x z (y z)", "copies": 1, "points": 1}], "reversals": [], "turn_limit": 200, "identity_after": 0, "revision": 1}, "hands": ["IKTTS", "IIKTC"], "queue": "KICKI", "space": "", "aside": ""}}');
COMMIT;
