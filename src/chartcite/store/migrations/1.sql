-- Times are seconds since 1970. A released migration is never edited: add the next number.

-- Every message that was ever filed. It outlives a purge, so that an old export cannot bring a message back.
CREATE TABLE seen (
    number INTEGER PRIMARY KEY,
    identity TEXT NOT NULL,  -- a hash of its id, its patient and its words
    occurrence INTEGER NOT NULL,  -- among the messages with that identity, from 1
    id TEXT NOT NULL,
    date TEXT,
    UNIQUE (identity, occurrence)
);

-- What the queue and the report read.
CREATE TABLE messages (
    number INTEGER PRIMARY KEY REFERENCES seen,
    key TEXT NOT NULL,  -- gives the reply its id
    id TEXT NOT NULL,
    patient_id TEXT,
    patient_system TEXT,
    patient_name TEXT,
    date TEXT,
    preview TEXT NOT NULL,
    status TEXT NOT NULL,
    topic TEXT,
    flags TEXT NOT NULL,  -- their codes, with spaces between
    priority INTEGER NOT NULL,  -- 0 urgent, 1 not in English, 2 any other
    marks INTEGER NOT NULL,  -- the bits of `Mark`
    inputs TEXT NOT NULL,  -- a hash of what the draft was made from
    added REAL NOT NULL,
    version INTEGER NOT NULL DEFAULT 1,  -- rises with every change
    verdict TEXT NOT NULL DEFAULT 'open',
    reason TEXT NOT NULL DEFAULT '',
    reviewer TEXT,  -- who last edited or decided
    edited INTEGER NOT NULL DEFAULT 0,
    redone INTEGER NOT NULL DEFAULT 0,  -- the draft changed under an edit
    changed REAL,  -- the share of a draft's words that the approved reply changed
    seconds REAL,  -- for which it was open in the page before its decisions
    decided REAL,
    sent REAL,  -- when `approved` first wrote it out
    -- The queue's order: what waits, by priority and oldest first, then the rest, newest first.
    place INTEGER AS (iif(verdict = 'open', (priority << 40) + number, (4 << 40) - number)) STORED
);
CREATE INDEX queue ON messages (place, verdict, priority, status, marks, topic, reviewer);
CREATE INDEX by_id ON messages (id);
CREATE INDEX by_patient ON messages (patient_id);

-- The long texts of each message. All but `reply` are JSON.
CREATE TABLE texts (
    number INTEGER PRIMARY KEY REFERENCES messages ON DELETE CASCADE,
    asked TEXT,  -- the message before it was given notes, if newer ones can be found for it
    message TEXT NOT NULL,
    result TEXT NOT NULL,
    reply TEXT NOT NULL,
    earlier TEXT NOT NULL DEFAULT '[]',  -- edits that a new draft or another reviewer replaced
    uses TEXT NOT NULL DEFAULT '{}'  -- what became of each sentence in an approved reply
);

-- A note is kept once, however many messages were answered from it.
CREATE TABLE notes (number INTEGER PRIMARY KEY, hash TEXT NOT NULL UNIQUE, note TEXT NOT NULL);
CREATE TABLE charts (
    message INTEGER REFERENCES messages ON DELETE CASCADE,
    position INTEGER,
    note INTEGER NOT NULL REFERENCES notes,
    PRIMARY KEY (message, position)
) WITHOUT ROWID;
CREATE INDEX by_note ON charts (note);

CREATE VIRTUAL TABLE search USING fts5(words, tokenize = 'unicode61 remove_diacritics 2');

-- The number of messages of each kind, so that counting takes no longer in a large store.
CREATE TABLE tallies (kind TEXT PRIMARY KEY, verdict, priority, status, marks, topic, reviewer, count) WITHOUT ROWID;
CREATE VIEW tally AS SELECT verdict, priority, status, marks, topic, reviewer, count FROM tallies;
CREATE TRIGGER tally INSTEAD OF INSERT ON tally BEGIN
    INSERT INTO tallies VALUES (
        json_array(new.verdict, new.priority, new.status, new.marks, new.topic, new.reviewer),
        new.verdict, new.priority, new.status, new.marks, new.topic, new.reviewer, new.count
    ) ON CONFLICT (kind) DO UPDATE SET count = count + excluded.count;
END;
CREATE TRIGGER added AFTER INSERT ON messages BEGIN
    INSERT INTO tally VALUES (new.verdict, new.priority, new.status, new.marks, new.topic, new.reviewer, 1);
END;
CREATE TRIGGER changed AFTER UPDATE OF verdict, priority, status, marks, topic, reviewer ON messages BEGIN
    INSERT INTO tally VALUES (old.verdict, old.priority, old.status, old.marks, old.topic, old.reviewer, -1);
    INSERT INTO tally VALUES (new.verdict, new.priority, new.status, new.marks, new.topic, new.reviewer, 1);
END;
CREATE TRIGGER purged AFTER DELETE ON messages BEGIN
    INSERT INTO tally VALUES (old.verdict, old.priority, old.status, old.marks, old.topic, old.reviewer, -1);
    DELETE FROM search WHERE rowid = old.number;
END;

-- Passwords, invitations, sessions and tokens, each only as a hash.
CREATE TABLE secrets (hash TEXT PRIMARY KEY, kind TEXT NOT NULL, name TEXT NOT NULL COLLATE NOCASE, expires REAL);

CREATE TABLE log (time REAL NOT NULL, who TEXT NOT NULL, action TEXT NOT NULL, message INTEGER, detail TEXT NOT NULL);
CREATE TRIGGER log_is_never_changed BEFORE UPDATE ON log BEGIN SELECT raise(ABORT, 'The log is append-only.'); END;
CREATE TRIGGER log_is_never_cut BEFORE DELETE ON log BEGIN SELECT raise(ABORT, 'The log is append-only.'); END;
