-- Pictures show a username where their font cannot show the name.
ALTER TABLE players ADD COLUMN username TEXT NOT NULL DEFAULT '';
ALTER TABLE members ADD COLUMN username TEXT NOT NULL DEFAULT '';

-- A new nickname, or a request to be forgotten, that has yet to reach every game and stored sentence.
CREATE TABLE name_changes (id INTEGER PRIMARY KEY AUTOINCREMENT, user_id INTEGER NOT NULL, change TEXT NOT NULL);
CREATE INDEX moves_taken_back ON moves (table_id) WHERE restores IS NOT NULL;
