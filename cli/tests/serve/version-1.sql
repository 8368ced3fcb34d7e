-- A database as version 1 wrote it. Every later release must open it, so it never changes.
PRAGMA user_version = 1;
CREATE TABLE users ( id INTEGER PRIMARY KEY, token TEXT NOT NULL UNIQUE, name TEXT NOT NULL, name_key TEXT UNIQUE, game INTEGER ) STRICT;
CREATE TABLE games ( id INTEGER PRIMARY KEY, room INTEGER NOT NULL, kind TEXT NOT NULL, setup TEXT NOT NULL, first_user INTEGER, first_name TEXT NOT NULL, first_level INTEGER, second_user INTEGER, second_name TEXT NOT NULL, second_level INTEGER, seconds INTEGER, increment INTEGER, first_ms INTEGER, second_ms INTEGER, moves TEXT NOT NULL, winner INTEGER, reason TEXT, started INTEGER NOT NULL, updated INTEGER NOT NULL ) STRICT;
CREATE INDEX games_by_first_user ON games (first_user);
CREATE INDEX games_by_second_user ON games (second_user);
INSERT INTO users VALUES (1, '0123456789abcdef0123456789abcdef', 'Ann', 'ann', 4), (2, 'fedcba9876543210fedcba9876543210', '小明', '小明', NULL);
INSERT INTO games VALUES
(1, 1, 'xiangqi', '{"game":"xiangqi"}', 1, 'Ann', NULL, 2, '小明', NULL, 300, 2, 299000, 298000, 'h2e2 h9g7', 1, 'resignation', 1798275600, 1798275610),
(2, 2, 'gomoku', '{"game":"gomoku","size":21,"height":21,"rule":"renju"}', NULL, 'qipan', 4, 2, '小明', NULL, NULL, NULL, NULL, NULL, 'k11 k12', NULL, NULL, 1798275700, 1798275710),
(3, 3, 'tictactoe', '{"game":"tictactoe"}', 2, '小明', NULL, 1, 'Ann', NULL, NULL, NULL, NULL, NULL, '0 4 8 1 7 6 2 5 3', NULL, 'full_board', 1798275800, 1798275810),
(4, 4, 'nim', '{"game":"nim","heaps":[7,5],"rule":"octal:0.77","misere":false}', 1, 'Ann', NULL, NULL, 'qipan', 8, NULL, NULL, NULL, NULL, '1:1:2 3:2', NULL, NULL, 1798275900, 1798275910);
