-- Goes into the signature of the seat's link to the live table, so that changing it
-- revokes the link and leaves the tokens of its mails alone.
ALTER TABLE seats ADD COLUMN link_salt TEXT NOT NULL DEFAULT '';
