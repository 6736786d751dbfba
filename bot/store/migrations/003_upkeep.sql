-- Tables and columns are named for the records that they hold.
ALTER TABLE habits RENAME TO reminder_settings;
ALTER TABLE starts RENAME TO starting_ratings;
ALTER TABLE pinboard RENAME TO posted_notices;
ALTER TABLE seasons RENAME COLUMN charter TO settings;
ALTER TABLE deeds RENAME TO audit_log;
DROP INDEX deeds_by_server;
CREATE INDEX audit_log_by_server ON audit_log (guild_id);
ALTER TABLE openings RENAME TO season_games;
DROP INDEX openings_by_season;
CREATE INDEX season_games_by_season ON season_games (season_id);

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

-- An import that is being written, or whose hidden rows have yet to be deleted (leagues/store/imports.py).
CREATE TABLE imports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    at REAL NOT NULL,
    state TEXT NOT NULL CHECK (state IN ('writing', 'published', 'abandoned'))
);
-- The import that brought a report, and one that removes it.
ALTER TABLE reports ADD COLUMN import_id INTEGER;
ALTER TABLE reports ADD COLUMN removed_by INTEGER;
-- Schema 2 did not mark imported reports. They are those that were not played, confirmed or added here.
UPDATE reports SET import_id = 0
WHERE game = 'wotr' AND table_id IS NULL AND season_id IS NULL AND awaits IS NULL
AND guild_id IN (SELECT guild_id FROM audit_log WHERE what LIKE 'Imported %')
AND id NOT IN (SELECT about FROM posted_notices WHERE topic = 'confirm')
AND id NOT IN (
    SELECT CAST(substr(what, length(rtrim(what, '0123456789).')) + 1) AS INTEGER)
    FROM audit_log WHERE what LIKE 'Added: %'
);
CREATE INDEX reports_by_import ON reports (import_id) WHERE import_id IS NOT NULL;
CREATE INDEX reports_by_removal ON reports (removed_by) WHERE removed_by IS NOT NULL;
-- Without these, deleting a member would read every report and every member.
CREATE INDEX reports_by_first ON reports (first);
CREATE INDEX reports_by_second ON reports (second);
CREATE INDEX members_by_owner ON members (merged_into) WHERE merged_into IS NOT NULL;
CREATE VIEW shown_reports AS SELECT * FROM reports
WHERE (import_id IS NULL OR import_id NOT IN (SELECT id FROM imports WHERE state != 'published'))
AND (removed_by IS NULL OR removed_by NOT IN (SELECT id FROM imports WHERE state = 'published'));

-- Hashes of the ladder names of people who asked to be forgotten, so that no import brings one back.
CREATE TABLE forgotten_names (
    guild_id INTEGER NOT NULL,
    hash TEXT NOT NULL,
    member_id INTEGER NOT NULL REFERENCES members,
    PRIMARY KEY (guild_id, hash, member_id)
) WITHOUT ROWID;

-- A time-out counts only after its warning was delivered. Games whose posts are refused have their clocks stopped.
ALTER TABLE tables ADD COLUMN stopped_at REAL;
ALTER TABLE players ADD COLUMN clock_stopped INTEGER NOT NULL DEFAULT 0;
ALTER TABLE players ADD COLUMN warning TEXT NOT NULL DEFAULT 'none';
UPDATE tables SET stopped_at = coalesce((SELECT CAST(value AS REAL) FROM settings WHERE name = 'alive_at'), changed_at)
WHERE trouble != '';
UPDATE players SET clock_stopped = 1 WHERE table_id IN (SELECT id FROM tables WHERE stopped_at AND clock IS NOT NULL);
-- A warning that has left the outbox stands. Anyone else is warned afresh, with at least an hour to act on it.
UPDATE players SET warning = iif(warnings = 1, 'delivered', 'out-of-time')
WHERE warnings AND waiting_since IS NOT NULL AND NOT clock_stopped
    AND table_id NOT IN (SELECT table_id FROM outbox WHERE kind IN ('time-short', 'time-up'));
UPDATE players SET bank = max(bank, 3600) WHERE warnings AND warning = 'none';
UPDATE tables SET due_at = changed_at WHERE status IN ('bidding', 'live') AND NOT paused
    AND id IN (SELECT table_id FROM players WHERE warnings AND warning = 'none');
ALTER TABLE players DROP COLUMN warnings;
ALTER TABLE seasons ADD COLUMN end_warning TEXT NOT NULL DEFAULT 'none';
ALTER TABLE seasons ADD COLUMN alerted_at REAL;

-- A post grows until play passes to another person, or until the battle that it tells of ends.
ALTER TABLE tables ADD COLUMN open_post TEXT;
ALTER TABLE tables ADD COLUMN battle_from INTEGER;
ALTER TABLE outbox ADD COLUMN ends_post INTEGER NOT NULL DEFAULT 1;
ALTER TABLE outbox ADD COLUMN battle_from INTEGER;

-- How well the computer plays.
ALTER TABLE tables ADD COLUMN level TEXT NOT NULL DEFAULT 'normal';

-- The seats that play together, and the private threads in which they confer.
ALTER TABLE tables ADD COLUMN teams TEXT NOT NULL DEFAULT '{}';
ALTER TABLE tables ADD COLUMN team_threads TEXT NOT NULL DEFAULT '{}';

-- Spectators who are sent a digest of each turn (store/follows.py).
CREATE TABLE follows (
    table_id INTEGER NOT NULL REFERENCES tables,
    user_id INTEGER NOT NULL,
    move INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;
CREATE INDEX follows_by_user ON follows (user_id);

-- A person's place in each lesson of the tutorial that they have opened (lesson_progress.py).
CREATE TABLE lesson_progress (
    user_id INTEGER NOT NULL,
    lesson TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (user_id, lesson)
) WITHOUT ROWID;

-- Who may see a seat's hand, or once could.
CREATE TABLE coaches (
    table_id INTEGER NOT NULL REFERENCES tables,
    user_id INTEGER NOT NULL,
    seat TEXT NOT NULL,
    is_active INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) WITHOUT ROWID;

-- A Swiss's rounds, which stay as they were paired. A row with no second player is a bye.
CREATE TABLE swiss_pairings (
    season_id INTEGER NOT NULL REFERENCES seasons,
    round INTEGER NOT NULL,
    board INTEGER NOT NULL,
    first INTEGER NOT NULL REFERENCES members,
    second INTEGER REFERENCES members,
    PRIMARY KEY (season_id, round, board)
) WITHOUT ROWID;
CREATE INDEX swiss_pairings_by_first ON swiss_pairings (first);
CREATE INDEX swiss_pairings_by_second ON swiss_pairings (second);
ALTER TABLE seasons ADD COLUMN round_ends_at REAL;
ALTER TABLE seasons ADD COLUMN is_round_end_announced INTEGER NOT NULL DEFAULT 0;
-- The knockout that follows groups or a Swiss.
ALTER TABLE seasons ADD COLUMN needs_ruling INTEGER NOT NULL DEFAULT 0;
ALTER TABLE entrants ADD COLUMN knockout_seed INTEGER;
ALTER TABLE entrants ADD COLUMN earned_seed INTEGER;

-- A knockout that has begun keeps its rule, or a player whom double forfeits took through would now be out.
UPDATE seasons SET settings = json_set(settings, '$.double_forfeits_draw', json('true'))
WHERE stage != 'sign-up' AND CASE WHEN json_valid(settings) THEN json_extract(settings, '$.format') END = 'knockout';

-- The post of a season's top tier becomes its one overview, which is edited only when it would differ.
ALTER TABLE posted_notices ADD COLUMN digest TEXT NOT NULL DEFAULT '';
UPDATE notices SET tier = 0 WHERE topic = 'board';
