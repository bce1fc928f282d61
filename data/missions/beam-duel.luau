say("beam_duel.start")

spawn(function()
    while has_component("anvil", "beam*") do
        wait(50)
    end
    if count("anvil") > 0 then
        complete_objective("beams")
        say("beam_duel.disarmed", "alpha2")
    end
end)

-- The second raider comes while the first is still dying.
while health("anvil") > 0.2 do
    wait(100)
end
create({ "marauder", "second", "harbour" })
say("beam_duel.second")

wait_until_destroyed("giants")
say("beam_duel.won", "alpha3")
