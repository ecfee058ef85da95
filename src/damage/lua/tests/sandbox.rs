//! What patches cannot do.

use super::*;

#[test]
fn the_world_is_withheld() {
    let files_and_network = ["io", "dofile", "loadfile", "package", "require"];
    let clock_and_chance = ["os", "math.random", "math.randomseed", "math.noise", "gcinfo", "collectgarbage"];
    let code_and_insides = ["load", "loadstring", "getfenv", "setfenv", "debug", "_G", "string.dump"];
    let hiding_places = ["coroutine", "buffer", "newproxy", "table.foreach"];
    for name in [files_and_network.as_slice(), &clock_and_chance, &code_and_insides, &hiding_places].concat() {
        holds(&format!("{name} == nil"), json!({}));
    }
    fails(&running("return vector.create(1, 2, 3).x"), 2, "attempt to index nil");
    fails(&running("return os.clock()"), 2, "the sandbox withholds \"os\"");
    fails(&running("return math.random()"), 2, "the sandbox withholds \"random\"");
    fails("\nrequire('./other')", 2, "the sandbox withholds \"require\"");
}

#[test]
fn no_table_outlives_a_blow_unfrozen() {
    let tables =
        "local kept = {inner = {}, [{}] = 1} local shielded = setmetatable({}, {__metatable = {}, __index = {}}) ";
    for store in [
        "count = 1",
        "kept.count = 1",
        "kept.inner[1] = 1",
        "rawset(kept, 'count', 1)",
        "table.insert(kept, 1)",
        "table.clear(kept)",
        "table.move({1}, 1, 1, 1, kept)",
        "setmetatable(kept, {})",
        "getmetatable(shielded).count = 1",
        "self.count = 1",
        "Script.count = 1",
        "getmetatable(Script).count = 1",
        "Base.count = 1",
        "local own = info own.count = 1",
        "info.attacker.count = 1",
        "info.attackerBonuses.HATE = true",
        "info.battle.count = 1",
        "info.defender:getCreature().count = 1",
        "getmetatable(info.attacker:getBonuses()).count = 1",
        "ENUM.BonusSource.count = 1",
        "math.pi = 3",
        "bit32.count = 1",
        "string.count = 1",
        "getmetatable('').count = 1",
        "getmetatable('').__index.count = 1",
    ] {
        fails(&format!("{tables}{}", running(store)), 2, "a patch can keep nothing from one blow to the next");
    }
}

#[test]
fn no_variable_outlives_a_blow() {
    for (before, change, what) in [
        ("local count = 0", "count += 1", "the variable \"count\""),
        ("local last", "last = {}", "the variable \"last\""),
        ("local zero = 0", "zero = -zero", "the variable \"zero\""),
        ("local n = 0", "(function() n = n + 1 end)()", "the variable \"n\""),
        ("local n = 0", "pcall(function() n += 1 error() end)", "the variable \"n\""),
    ] {
        fails(&format!("{before} {}", running(&format!("{change} return 0"))), 2, what);
    }
    let hidden = "local tick = (function() local n = 0 return function() n += 1 return n end end)()";
    fails(&format!("{hidden}\n{}", running("return tick()")), 1, "the variable \"n\"");
    for iterator in ["('abc'):gmatch('.')", "pairs({1, 2})"] {
        fails(&format!("local step = {iterator} {}", running("step() return 0")), 1, "made while loading");
    }
}

#[test]
fn a_counter_is_put_back_even_when_the_blow_fails() {
    let body = format!("local n = 0 {}", running("if info.shooting then n = 5 error('no') end return n"));
    let calculator = stacked(&[&body]).unwrap();
    assert!(calculator.price(&blow(json!({"shooting": true}))).is_err());
    assert_eq!(calculator.price(&blow(json!({}))).unwrap().damage, [80, 160]);
}

#[test]
fn one_patch_cannot_change_another() {
    let first = "local n = 0 function Script:bump() n += 1 end secret = 1";
    assert!(error_of(&[first, "Base.bump = nil"]).starts_with("patch \"2.lua\", line 1: attempt to modify a readonly"));
    assert!(error_of(&[first, "Base:bump()"]).contains("the variable \"n\""));
    assert_eq!(damage(&[first, &running("return secret or 0")], json!({})), [80, 160]);
}

#[test]
fn state_within_loading_or_within_one_call_is_free() {
    let body = "local squares, total, nan = {}, 0, 0 nan = 0/0 for i = 1, 3 do squares[i] = i * i total += i end
        function Script:getLuckFactor()
            local sum, seen = 0, {}
            local function add(n) sum += n seen[n] = nan end
            for _, square in squares do add(square) end
            return sum - 2 * total
        end";
    assert_eq!(damage(&[body], json!({})), [240, 480]);
}

#[test]
fn weak_tables_never_see_the_collector() {
    let body = "local kept = setmetatable({{}}, {__mode = 'v'})
        function Script:getLuckFactor()
            local fresh = setmetatable({{}}, {__mode = 'v'})
            for _ = 1, 100 do table.create(1000) end
            return #kept + #fresh
        end";
    let calculator = stacked(&[body]).unwrap();
    for _ in 0..30 {
        assert_eq!(calculator.price(&blow(json!({}))).unwrap().damage, [240, 480]);
    }
}

#[test]
fn pcall_catches_errors_but_not_caps() {
    holds("select(2, pcall(error, 'mine')) == 'mine' and select(3, pcall(math.modf, 1.5)) == 0.5", json!({}));
    holds("select(2, xpcall(error, string.upper, 'mine')) == 'MINE'", json!({}));
    for (work, cause) in [
        ("while true do end", "ran too long"),
        ("string.rep('x', 1e9)", "too much memory"),
        ("local function dive() dive() end dive()", "endless recursion"),
        ("local function dive() pcall(dive) end dive()", "endless recursion"),
        ("local function dive() ('x'):gsub('x', dive) end dive()", "endless recursion"),
        ("self:hasBonusOfType(info.attackerBonuses, 'RUNE')", "undeclared"),
    ] {
        fails(&running(&format!("pcall(function()\n{work} end) return 0")), 3, cause);
        fails(
            &running(&format!("while true do xpcall(function()\n{work} end, function() return 1 end) end")),
            3,
            cause,
        );
    }
}

#[test]
fn slow_library_calls_stop_too() {
    for code in [
        "return string.find(('a'):rep(3000), '.-.-.-.-.-b')",
        "return (('a'):rep(40)):match(('a?'):rep(40) .. ('a'):rep(41))",
        "table.move({}, 1, 2^31 - 2, 2)",
        "local t = table.create(100000, 1) while true do table.sort(t) end",
        "local t = table.create(200000, 1) while true do table.find(t, 2) end",
    ] {
        fails(&running(code), 2, "it ran too long");
    }
}

#[test]
fn a_string_that_is_too_long_is_never_used() {
    for long in ["part:rep(9)", "part .. part", "part:gsub('1', '11')", "table.concat({part, part})", "`{part}{part}`"]
    {
        let code = format!("local part = ('1'):rep(4000) local long = {long}\nlocal sum = long + long\nreturn 0");
        fails(&running(&code), 2, "the cap for one string is 4096 bytes");
    }
}

#[test]
fn nothing_shows_an_address() {
    holds("tostring({}) == 'table' and tostring(pairs) == 'function' and tostring(1.5) == '1.5'", json!({}));
    holds("`{info} {2}` == 'table 2' and ('%*'):format(self) == 'table'", json!({}));
    holds("tostring(setmetatable({}, {__tostring = function() return 'me' end})) == 'me'", json!({}));
    for walk in ["for _ in t do end", "for _ in pairs(t) do end", "for _ in next, t do end", "next(t)"] {
        fails(&running(&format!("local t = {{[{{}}] = 1, [{{}}] = 2}} {walk}")), 2, "has no order");
    }
}

#[test]
fn tables_are_walked_in_the_order_of_their_keys() {
    for walk in ["t", "pairs(t)", "next, t"] {
        let code = format!(
            "(function() local t, keys = {{7, pear = 1, [true] = 1, apple = 1, [-2.5] = 1, fig = 1, [false] = 1}}, ''
            for key in {walk} do keys ..= tostring(key) .. ' ' t.fig = nil end return keys end)()"
        );
        holds(&format!("{code} == '-2.5 1 apple pear false true '"), json!({}));
    }
    let sorted = "(function() local t = {3, 1, 2} table.sort(t) return table.concat(table.move(t, 1, 3, 2)) end)()";
    holds(&format!("{sorted} == '1123'"), json!({}));
}
