-- Ladders and seasons. No rating or standing is stored: each is worked out from the reports.
CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    organiser_role INTEGER,
    referee_role INTEGER,
    version INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE members (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id INTEGER,
    key TEXT NOT NULL,
    name TEXT NOT NULL,
    country TEXT NOT NULL,
    merged_into INTEGER REFERENCES members,
    UNIQUE (guild_id, key),
    UNIQUE (guild_id, user_id)
);

CREATE TABLE starts (
    member_id INTEGER NOT NULL REFERENCES members,
    game TEXT NOT NULL,
    first INTEGER NOT NULL,
    second INTEGER NOT NULL,
    games INTEGER NOT NULL,
    PRIMARY KEY (member_id, game)
) WITHOUT ROWID;

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    year INTEGER NOT NULL,
    stage TEXT NOT NULL,
    charter TEXT NOT NULL,
    closes_at REAL NOT NULL,
    ends_at REAL,
    champion INTEGER REFERENCES members,
    is_stale INTEGER NOT NULL
);
CREATE INDEX seasons_by_server ON seasons (guild_id);

CREATE TABLE entrants (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    season_id INTEGER NOT NULL REFERENCES seasons,
    member_id INTEGER NOT NULL REFERENCES members,
    acceptance TEXT NOT NULL,
    tier INTEGER,
    seed INTEGER NOT NULL,
    at_once INTEGER,
    withdrawn INTEGER NOT NULL,
    voided INTEGER NOT NULL,
    UNIQUE (season_id, member_id)
);
CREATE INDEX entrants_by_member ON entrants (member_id);

CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    game TEXT NOT NULL,
    at INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES members,
    second INTEGER NOT NULL REFERENCES members,
    winner INTEGER,
    ending TEXT NOT NULL,
    rated INTEGER NOT NULL,
    details TEXT NOT NULL,
    table_id INTEGER REFERENCES tables,
    season_id INTEGER REFERENCES seasons,
    leg INTEGER NOT NULL,
    awaits INTEGER
);
CREATE INDEX reports_by_ladder ON reports (guild_id, game);
CREATE INDEX reports_by_time ON reports (guild_id, at);
CREATE INDEX reports_by_season ON reports (season_id) WHERE season_id IS NOT NULL;
CREATE INDEX reports_unconfirmed ON reports (guild_id) WHERE awaits IS NOT NULL;
CREATE UNIQUE INDEX one_report_a_table ON reports (table_id) WHERE table_id IS NOT NULL;
CREATE UNIQUE INDEX one_report_a_fixture ON reports (season_id, min(first, second), max(first, second), leg)
    WHERE leg > 0;

CREATE TABLE openings (
    table_id INTEGER PRIMARY KEY REFERENCES tables,
    season_id INTEGER NOT NULL REFERENCES seasons,
    first INTEGER NOT NULL REFERENCES members,
    second INTEGER NOT NULL REFERENCES members,
    leg INTEGER NOT NULL
);
CREATE INDEX openings_by_season ON openings (season_id);

CREATE TABLE deeds (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    user_id INTEGER,
    author TEXT NOT NULL,
    what TEXT NOT NULL,
    reason TEXT NOT NULL
);
CREATE INDEX deeds_by_server ON deeds (guild_id);

-- What has yet to be posted outside a game's thread. A row is deleted once Discord has it.
CREATE TABLE notices (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    topic TEXT NOT NULL,
    about INTEGER NOT NULL,
    tier INTEGER NOT NULL,
    text TEXT NOT NULL,
    pings TEXT NOT NULL,
    role INTEGER,
    failures INTEGER NOT NULL,
    not_before REAL NOT NULL
);
CREATE INDEX notices_by_channel ON notices (channel_id);

-- The message that shows each sign-up list, tier and unconfirmed report.
CREATE TABLE pinboard (
    topic TEXT NOT NULL,
    about INTEGER NOT NULL,
    tier INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    PRIMARY KEY (topic, about, tier)
) WITHOUT ROWID;

CREATE TABLE uploads (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL UNIQUE,
    at REAL NOT NULL,
    name TEXT NOT NULL,
    dates TEXT,
    data BLOB NOT NULL
);
