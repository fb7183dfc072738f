-- A system may have several runs, numbered from 1. `scores` keeps one row a score: their mean.
ALTER TABLE systems ADD COLUMN runs INTEGER DEFAULT 1;
ALTER TABLE outputs ADD COLUMN run INTEGER DEFAULT 1;
ALTER TABLE statistics ADD COLUMN run INTEGER DEFAULT 1;
ALTER TABLE checks ADD COLUMN run INTEGER DEFAULT 1;
ALTER TABLE findings ADD COLUMN run INTEGER DEFAULT 1;
ALTER TABLE scores ADD COLUMN per_run DOUBLE[];

CREATE OR REPLACE VIEW current_systems AS
SELECT * FROM (
    SELECT * FROM systems
    QUALIFY version = max(version) OVER (PARTITION BY dataset, split, name, recipe)
) WHERE removed_at IS NULL;

CREATE OR REPLACE VIEW example_statistics AS
SELECT system_id, example_id, signature, statistic, per_example[position + 1] AS value, run
FROM statistics JOIN outputs USING (system_id, run);
