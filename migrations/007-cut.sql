-- The seat that the host plays, if its side's dice are to be cut.
ALTER TABLE games ADD COLUMN host_plays TEXT;

-- The open turn's canonical orders once they are sealed, and then the words of its cut.
ALTER TABLE games ADD COLUMN sealed TEXT;
ALTER TABLE games ADD COLUMN cut TEXT;

ALTER TABLE turns ADD COLUMN salt TEXT NOT NULL DEFAULT '';
