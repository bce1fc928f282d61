--!strict
-- The functions of `library.rs` that can wait, which a function of Rust's cannot.

local globals: any, find_module: any, load_module: any, modules: any = ...
local wait: any, running: any = globals.wait, coroutine.running

local function wait_until(condition: any, ticks: any): boolean
	if type(condition) ~= "function" or (ticks ~= nil and type(ticks) ~= "number") then
		error("wait_until needs a function, and may take a number of ticks\nhelp: call it as wait_until(function() return … end).", 2)
	end
	local waited = 0
	while not (condition :: any)() do
		if ticks and waited >= ticks then
			return false
		end
		wait(1)
		waited += 1
	end
	return true
end

-- `modules` holds, for each path, the thread that is running the module and then what it gave.
local function require_module(name: any): any
	local path = find_module(name)
	local module = modules[path]
	if module == nil then
		local body = load_module(path)
		module = { thread = running() }
		modules[path] = module
		module.value = body()
		module.thread = nil
	elseif module.thread == running() then
		error(`{path} requires itself, or a module that requires it\nhelp: move what both need into a third module.`, 2)
	elseif module.thread ~= nil then
		error(`{path} has not run to its end, as it is waiting or has failed\nhelp: only wait inside a module's functions.`, 2)
	end
	return module.value
end

return { wait_until = if wait then wait_until else nil, require = require_module }
