--!strict
-- Runs one line of the prompt, which may wait, and hands what came of it to `answer`.

return function(line: any, answer: any)
	answer(pcall(line))
end
