CREATE TABLE systems (
    id INTEGER PRIMARY KEY,
    dataset VARCHAR NOT NULL,
    split VARCHAR NOT NULL,
    name VARCHAR NOT NULL,
    recipe VARCHAR,
    version INTEGER NOT NULL,
    kind VARCHAR NOT NULL,
    origin VARCHAR NOT NULL,
    info JSON NOT NULL,
    outputs_hash VARCHAR NOT NULL,
    created_at TIMESTAMP NOT NULL,
    removed_at TIMESTAMP
);

CREATE TABLE outputs (
    system_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    example_id VARCHAR NOT NULL,
    output VARCHAR,
    recorded JSON
);

CREATE TABLE results (
    system_id INTEGER NOT NULL,
    metric VARCHAR NOT NULL,
    signature VARCHAR NOT NULL,
    provenance JSON NOT NULL,
    stored_at TIMESTAMP NOT NULL
);

CREATE TABLE scores (
    system_id INTEGER NOT NULL,
    signature VARCHAR NOT NULL,
    score VARCHAR NOT NULL,
    value DOUBLE,
    low DOUBLE,
    high DOUBLE
);

CREATE TABLE statistics (
    system_id INTEGER NOT NULL,
    signature VARCHAR NOT NULL,
    statistic VARCHAR NOT NULL,
    per_example DOUBLE[] NOT NULL
);

CREATE TABLE not_computed (
    system_id INTEGER NOT NULL,
    metric VARCHAR NOT NULL,
    state VARCHAR NOT NULL,
    reason VARCHAR NOT NULL
);

CREATE TABLE checks (
    system_id INTEGER NOT NULL,
    checker VARCHAR NOT NULL
);

CREATE TABLE findings (
    system_id INTEGER NOT NULL,
    checker VARCHAR NOT NULL,
    example_id VARCHAR NOT NULL,
    position INTEGER NOT NULL,
    start INTEGER NOT NULL,
    "end" INTEGER NOT NULL,
    text VARCHAR NOT NULL,
    verdict VARCHAR NOT NULL,
    category VARCHAR,
    kind VARCHAR NOT NULL,
    cells INTEGER[][] NOT NULL,
    explanation VARCHAR NOT NULL,
    source VARCHAR NOT NULL,
    correction VARCHAR,
    probability DOUBLE
);

CREATE TABLE imported_records (
    fingerprint VARCHAR NOT NULL
);

CREATE VIEW current_systems AS
SELECT * FROM (
    SELECT * FROM systems
    QUALIFY version = max(version) OVER (PARTITION BY dataset, split, name, recipe)
) WHERE removed_at IS NULL;

CREATE VIEW example_statistics AS
SELECT system_id, example_id, signature, statistic, per_example[position + 1] AS value
FROM statistics JOIN outputs USING (system_id);
