-- Written with the system, so that a submission which is taken up again after a kill finds what became of it.
CREATE TABLE tickets (
    ticket VARCHAR NOT NULL,
    system_id INTEGER NOT NULL,
    status VARCHAR NOT NULL
);

ALTER TABLE results ADD COLUMN origin VARCHAR;

-- False until the scores are known to follow from the statistics, which takes the metric of that signature.
ALTER TABLE results ADD COLUMN checked BOOLEAN DEFAULT false;

UPDATE results SET origin = (SELECT origin FROM systems WHERE id = system_id);
