-- One row for each game, from its invitation on. Ids are in buttons, so they are never reused.
CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    status TEXT NOT NULL,
    seats TEXT NOT NULL,
    options TEXT NOT NULL,
    terms TEXT NOT NULL,
    practice INTEGER NOT NULL,
    rated INTEGER NOT NULL,
    event TEXT NOT NULL,
    auction TEXT,
    clock TEXT,
    match TEXT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    thread_id INTEGER,
    invitation_id INTEGER,
    last_post_id INTEGER,
    trouble TEXT NOT NULL,
    epoch INTEGER NOT NULL,
    move INTEGER NOT NULL,
    ending TEXT NOT NULL,
    paused INTEGER NOT NULL,
    undo TEXT,
    changed_at REAL NOT NULL,
    deadline_at REAL,
    closing_at REAL,
    due_at REAL
);
CREATE INDEX tables_by_thread ON tables (thread_id);
CREATE INDEX tables_by_due ON tables (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE players (
    table_id INTEGER NOT NULL REFERENCES tables,
    place INTEGER NOT NULL,
    user_id INTEGER,
    computer INTEGER NOT NULL,
    name TEXT NOT NULL,
    seat TEXT,
    acceptance TEXT NOT NULL,
    prompt_number INTEGER NOT NULL,
    waiting_for TEXT,
    draft TEXT NOT NULL,
    last_move INTEGER NOT NULL,
    seen INTEGER NOT NULL,
    wants_to_cancel INTEGER NOT NULL,
    orders TEXT NOT NULL,
    bank REAL NOT NULL,
    waiting_since REAL,
    excused_until REAL NOT NULL,
    excused REAL NOT NULL,
    warnings INTEGER NOT NULL,
    reminders INTEGER NOT NULL,
    reminded_at REAL NOT NULL,
    snoozed_until REAL NOT NULL,
    PRIMARY KEY (table_id, place)
) WITHOUT ROWID;
CREATE INDEX players_by_user ON players (user_id);
CREATE INDEX computers_to_play ON players (table_id) WHERE computer AND waiting_for IS NOT NULL;

CREATE TABLE habits (
    user_id INTEGER PRIMARY KEY,
    every INTEGER NOT NULL,
    most INTEGER NOT NULL,
    zone TEXT NOT NULL,
    quiet_from INTEGER NOT NULL,
    quiet_until INTEGER NOT NULL,
    away_until REAL NOT NULL
);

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
    resigns INTEGER NOT NULL,
    restores INTEGER,
    events TEXT NOT NULL,
    made_at REAL NOT NULL,
    snapshot BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
);

CREATE TABLE notes (
    table_id INTEGER NOT NULL REFERENCES tables,
    move INTEGER NOT NULL,
    text TEXT NOT NULL,
    made_at REAL NOT NULL
);
CREATE INDEX notes_by_table ON notes (table_id);

-- A table's last row counts. A game that is reopened gets a row whose `how` is 'reopened'.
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
    first_move INTEGER NOT NULL,
    move INTEGER NOT NULL,
    held INTEGER NOT NULL,
    text TEXT NOT NULL,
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
