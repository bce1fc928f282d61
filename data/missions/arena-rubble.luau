--!strict
-- The most kills win, and that is all: it is what an arena does when it has no rules of its own.

local arena = require("../scripts/arena/arena")

arena.play({})
