-- A request to take back the turn just played; daemon/store/games.h explains each column.
ALTER TABLE games ADD COLUMN take_back INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN asker INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN asked_turn INTEGER NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN answer_by INTEGER NOT NULL DEFAULT 0;
