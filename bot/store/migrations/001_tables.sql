-- One row for each game, from its invitation on. Ids are in buttons, so they are never reused.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    seats TEXT NOT NULL,
    options TEXT NOT NULL,
    terms TEXT NOT NULL,
    practice INTEGER NOT NULL,
    auction TEXT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    thread_id INTEGER,
    invitation_id INTEGER,
    last_post_id INTEGER,
    trouble TEXT NOT NULL,
    epoch INTEGER NOT NULL,
    move INTEGER NOT NULL,
    ending TEXT NOT NULL,
    changed_at REAL NOT NULL
);
CREATE INDEX tables_by_thread ON tables (thread_id);

CREATE TABLE players (
    table_id INTEGER NOT NULL REFERENCES tables,
    place INTEGER NOT NULL,
    user_id INTEGER,
    name TEXT NOT NULL,
    seat TEXT,
    acceptance TEXT NOT NULL,
    prompt_number INTEGER NOT NULL,
    waiting_for TEXT,
    draft TEXT NOT NULL,
    last_move INTEGER NOT NULL,
    wants_to_cancel INTEGER NOT NULL,
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id);

CREATE TABLE epochs (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    secret BLOB NOT NULL,
    acceptances TEXT NOT NULL,
    counter INTEGER NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE draws (
    table_id INTEGER NOT NULL,
    epoch INTEGER NOT NULL,
    counter INTEGER NOT NULL,
    move INTEGER NOT NULL,
    among TEXT NOT NULL,
    drawn TEXT NOT NULL,
    PRIMARY KEY (table_id, epoch, counter),
    FOREIGN KEY (table_id, epoch) REFERENCES epochs
) WITHOUT ROWID;

-- The log, with the compressed state after each move. Move 1 is the set-up.
CREATE TABLE moves (
    table_id INTEGER NOT NULL REFERENCES tables,
    number INTEGER NOT NULL,
    epoch INTEGER NOT NULL,
    seat TEXT,
    answers TEXT NOT NULL,
    events TEXT NOT NULL,
    final INTEGER NOT NULL,
    made_at REAL NOT NULL,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE results (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables,
    winners TEXT NOT NULL,
    how TEXT NOT NULL,
    ended_at REAL NOT NULL
);

-- What has yet to be said. A row is deleted once Discord has it.
CREATE TABLE outbox (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER NOT NULL REFERENCES tables,
    user_id INTEGER,
    kind TEXT NOT NULL,
    move INTEGER NOT NULL,
    about INTEGER,
    prompt_number INTEGER,
    pings TEXT NOT NULL,
    parts_sent INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    not_before REAL NOT NULL
);
CREATE INDEX outbox_by_destination ON outbox (table_id, user_id);

CREATE TABLE dm_channels (user_id INTEGER PRIMARY KEY, channel_id INTEGER NOT NULL);

CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
