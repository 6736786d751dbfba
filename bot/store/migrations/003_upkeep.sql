-- Pictures show a username where their font cannot show the name.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- A new nickname, or a request to be forgotten, that has yet to reach every game and stored sentence.
CREATE TABLE name_changes (id INTEGER PRIMARY KEY AUTOINCREMENT, user_id INTEGER NOT NULL, change TEXT NOT NULL);
CREATE INDEX moves_taken_back ON moves (table_id) WHERE restores IS NOT NULL;

-- A finished game's rows of `moves` and `draws`, compressed together a run at a time (move_log.py).
CREATE TABLE move_blocks (
    table_id INTEGER NOT NULL REFERENCES tables,
    first INTEGER NOT NULL,
    last INTEGER NOT NULL,
    log BLOB NOT NULL,
    snapshots BLOB NOT NULL,
    PRIMARY KEY (table_id, first)
);

-- Games that have ended since they were last compacted, so that the sweep need not look for them.
CREATE TABLE games_to_compact (table_id INTEGER PRIMARY KEY REFERENCES tables);
INSERT INTO games_to_compact SELECT id FROM tables WHERE status IN ('over', 'cancelled') AND move > 1;
CREATE TRIGGER compact_when_ended AFTER UPDATE OF status ON tables
WHEN new.status != old.status AND new.status IN ('over', 'cancelled') AND new.move > 1
BEGIN
    INSERT OR IGNORE INTO games_to_compact VALUES (new.id);
END;

-- What waits for a referee: a game that is paused for it, or a result.
CREATE TABLE disputes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    table_id INTEGER UNIQUE REFERENCES tables,
    report_id INTEGER UNIQUE REFERENCES reports ON DELETE CASCADE,
    caller INTEGER REFERENCES members,
    reason TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    called_at REAL NOT NULL,
    calls INTEGER NOT NULL,
    due_at REAL NOT NULL,
    CHECK ((table_id IS NULL) != (report_id IS NULL))
);
INSERT INTO disputes (guild_id, table_id, reason, channel_id, called_at, calls, due_at)
SELECT guild_id, id, '', channel_id, changed_at, 1, changed_at + 86400 FROM tables WHERE paused AND EXISTS (
    SELECT 1 FROM notes
    WHERE table_id = tables.id AND made_at >= changed_at AND text LIKE '% has called a referee: %'
);
CREATE TRIGGER dispute_ends_with_pause AFTER UPDATE OF paused ON tables WHEN old.paused AND NOT new.paused
BEGIN
    DELETE FROM disputes WHERE table_id = new.id;
END;
