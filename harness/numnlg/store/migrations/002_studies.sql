CREATE TABLE studies (
    id INTEGER PRIMARY KEY,
    name VARCHAR NOT NULL,
    kind VARCHAR NOT NULL,
    dataset VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    seed BIGINT NOT NULL,
    raters_per_table INTEGER NOT NULL,
    withheld_share DOUBLE NOT NULL,
    allowed_misses INTEGER NOT NULL,
    checker VARCHAR,
    pilot BOOLEAN NOT NULL,
    created_at TIMESTAMP NOT NULL,
    closed_at TIMESTAMP
);

-- Tables, texts and findings are copied in, so that nothing done later changes what an answer is about.
CREATE TABLE study_tables (
    study_id INTEGER NOT NULL,
    example_id VARCHAR NOT NULL,
    content JSON NOT NULL,
    date DATE,
    links JSON NOT NULL,
    question JSON
);

CREATE TABLE study_texts (
    study_id INTEGER NOT NULL,
    id INTEGER NOT NULL,
    example_id VARCHAR NOT NULL,
    system_id INTEGER,
    system VARCHAR NOT NULL,
    text VARCHAR NOT NULL,
    words INTEGER[][] NOT NULL,
    sentences INTEGER[][] NOT NULL,
    findings JSON NOT NULL
);

CREATE TABLE study_raters (
    study_id INTEGER NOT NULL,
    name VARCHAR NOT NULL,
    key VARCHAR NOT NULL
);

CREATE TABLE study_items (
    study_id INTEGER NOT NULL,
    rater VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    example_id VARCHAR NOT NULL,
    texts INTEGER[] NOT NULL,
    sentence INTEGER,
    pre_annotated BOOLEAN NOT NULL
);

-- Rows are only ever added: a correction is the next revision.
CREATE TABLE study_answers (
    study_id INTEGER NOT NULL,
    rater VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    answer JSON NOT NULL,
    seconds DOUBLE,
    saved_at TIMESTAMP NOT NULL
);

CREATE VIEW current_answers AS
SELECT * FROM study_answers
QUALIFY revision = max(revision) OVER (PARTITION BY study_id, rater, position);
