//! Each error names the patch, the line and the cause.

use super::*;

fn load_error(source: &str) -> String {
    Calculator::new(Constants::default(), &[file("x.lua", source)]).err().unwrap().to_string()
}

#[test]
fn a_patch_that_does_not_load() {
    fails("\n\nlocal x = = 1", 3, "it does not load: Expected identifier");
    fails("\nfor key in do end", 2, "got 'do'");
    fails("\nlocal x = nil + 1", 2, "attempt to perform arithmetic");
    fails("\nerror('not \\27[2J today')", 2, "not \u{fffd}[2J today");
    fails("\nerror({})", 2, "an error that is a table");
    assert!(load_error("\u{6}\u{3}\0\0").contains("line 1: it does not load"));
    assert!(load_error(&"(".repeat(60_000)).contains("line 1: it does not load"));
    assert!(load_error(&"-".repeat(70_000)).contains("longer than the limit of 64 KB"));
}

#[test]
fn a_patch_that_returns_no_table() {
    assert_eq!(
        load_error("local a\nreturn 5\n\n"),
        "patch \"x.lua\", line 2: it returns no table; its last line should be `return Script`"
    );
    assert!(load_error("").contains("line 1: it returns no table"));
}

#[test]
fn a_factor_that_is_no_method() {
    let slip = "function Script:getRuneFactor() return 0 end\nScript:addDamageFactor('getRunFactor')";
    fails(slip, 2, "the factor \"getRunFactor\" is no method of the patch; did you mean \"getRuneFactor\"?");
    fails("Script.share = 1\nScript:addDamageFactor('share')", 2, "is no method");
    fails("\nScript:addDamageFactor(function() end)", 2, "takes a name in quotes");
    fails("\nScript:addDamageFactor('getAttack')", 2, "cannot be added as a factor");
    fails("\nScript.getLuckFactor = 0.5", 2, "\"getLuckFactor\" must be a method");
    fails(&running("self:addDamageFactor('getLuckFactor')"), 2, "belongs outside the patch's functions");
}

#[test]
fn a_factor_that_is_added_twice() {
    let add = "function Script:getRuneFactor() return 0 end\nScript:addDamageFactor('getRuneFactor')";
    fails(&format!("{add}\nScript:addDamageFactor('getRuneFactor')"), 3, "is added twice");
    let twice = "patch \"2.lua\", line 2: the factor \"getRuneFactor\" is added twice: \"1.lua\" has added it already";
    assert_eq!(error_of(&[add, add]), twice);
    assert!(error_of(&["Script:addDamageFactor('getMindFactor')"; 2]).contains("added twice"));
}

#[test]
fn a_question_about_an_undeclared_type() {
    for helper in [
        "hasBonusOfType(info.attackerBonuses, 'RUNE')",
        "getBonusValueOfType(info.attacker, info.attackerBonuses, 'RUNE')",
        "getBonusValueOfSubtype(info.attacker, info.attackerBonuses, 'RUNE', 'fire')",
        "getBonusValueOfTypeAndRange(info.attacker, info.attackerBonuses, 'RUNE', true)",
    ] {
        fails(&running(&format!("return self:{helper}")), 2, "the bonus type \"RUNE\" is undeclared");
    }
    fails(&running("return self:hasBonusOfType(info.attackerBonuses, 'JOUSTIN')"), 2, "did you mean \"JOUSTING\"?");
}

#[test]
fn a_result_that_is_not_a_finite_number() {
    for (answer, found) in
        [("0/0", "NaN"), ("-1/0", "infinity"), ("", "nothing"), ("'1'", "a string"), ("{}", "a table")]
    {
        for step in ["getLuckFactor", "getAttack", "getDefenseIgnored", "getBaseDamage", "getCasualties"] {
            let cause = format!("{step} gave {found}, where a finite number belongs");
            fails(&format!("\nfunction Script:{step}()\nreturn {answer}\nend"), 2, &cause);
        }
    }
    fails("function Script:getDamageCap() return 0/0 end", 1, "gave NaN");
    fails("function Script:getDamageCap() return -1 end", 1, "below 0");
    fails("function Script:getBaseDamageSingle() return 4 end", 1, "gave one number, where two belong");
    fails("function Script:calculate() return 7 end", 1, "calculate must give a table that has damage =");
    fails("function Script:calculate() return {damage = {min = 1, max = 1/0}} end", 1, "gave infinity");
    fails("function Script:calculate() return {damage = {min = -1, max = 1}} end", 1, "below 0");
    fails("function Script:calculate() return {damage = {min = 1, max = 1}} end", 1, "has kills =");
}

#[test]
fn minimum_damage_above_maximum() {
    for step in ["getBaseDamageSingle", "getBaseDamageBlessCurse", "getBaseDamage"] {
        fails(
            &format!("\nfunction Script:{step}() return 9, 2 end"),
            2,
            "minimum damage 9, which is above maximum damage 2",
        );
    }
    fails("function Script:calculate() return {damage = {min = 9, max = 2}} end", 1, "above maximum damage");
}

#[test]
fn endless_recursion() {
    let advice =
        "endless recursion; to call the layer below, self:getLuckFactor(…) should be Base.getLuckFactor(self, …)";
    fails(&running("return self:getLuckFactor(info)"), 2, advice);
    fails(&running("local function dive() return 1 + dive() end return dive()"), 2, "Base.step(self, …)");
    // Through the native steps, and through Lua's library.
    fails("function Script:getAttackIgnored(info)\nreturn self:getAttack(info) end", 2, "endless recursion");
    fails(&running("return self:calculate(info.battle, table.clone(info))"), 2, "endless recursion");
    fails(&running("local function dive() return (('x'):gsub('x', dive)) end return dive()"), 2, "endless recursion");
    fails("\nScript.getAttackIgnored = Base.getAttack", 2, "endless recursion");
}

#[test]
fn an_endless_loop() {
    for code in
        ["while true do end", "repeat until false", "for i = 1, 1e18 do end", "for _ in function() return 1 end do end"]
    {
        fails(&running(code), 2, "it ran too long");
        fails(&format!("\n\n{code}"), 3, "it ran too long");
    }
}

#[test]
fn a_memory_hog() {
    for code in [
        "local all = {} while true do all[#all + 1] = table.create(1000, 0) end",
        "local text = 'x' while true do text ..= text end",
        "return #string.rep('x', 1e9)",
        "return #table.create(6e7, 0)",
        "return select('#', unpack({}, 1, 900000))",
    ] {
        fails(&running(code), 2, "it used too much memory");
        fails(&format!("\n\n{code}").replace("return", "local _ ="), 3, "it used too much memory");
    }
}

#[test]
fn a_misused_method() {
    for (code, cause) in [
        ("Base.getAttack(info)", "as in Base.getAttack(self, info)"),
        ("Base.getAttack(self, {})", "as in Base.getAttack(self, info)"),
        ("Base.calculate(self, info)", "as in Base.calculate(self, battle, info)"),
        ("Base.getCasualties(self, info)", "it passed a nil"),
        ("self.hasBonusOfType(info.attackerBonuses, 'HATE')", "takes a colon"),
        ("info.attacker.getBonusesValue({})", "take a colon"),
        ("info.attacker:getBonusesValue('HATE')", "a filter is a table"),
        ("info.attacker:getBonusesValue({typ = 'HATE'})", "a filter has only"),
        ("info.attacker:getBonusesValue({subtype = 'wolf'})", "needs a type"),
        ("info.attacker:getBonusesValue({sourceType = 'spell'})", "no bonus source \"spell\""),
        ("ENUM.BonusSource.spell", "no bonus source \"spell\""),
        ("info.attacker:getBonuses({}):getBonus(0)", "from 1 to the list's size"),
    ] {
        fails(&running(&format!("return {code}")), 2, cause);
    }
    assert!(
        error_of(&["local attack = Base.getAttack(Script, {})"]).contains("line 1: a step needs self and then info")
    );
}

#[test]
fn the_patch_at_fault_is_the_one_named() {
    let passes = running("return Base.getLuckFactor(self, info)");
    assert_eq!(error_of(&[&passes, &running("\nerror('no luck')"), &passes]), "patch \"2.lua\", line 3: no luck");
    assert!(error_of(&[&passes, "\nScript.getUnluckyFactor = math.sqrt"]).starts_with("patch \"2.lua\", line 2: "));
}

#[test]
fn a_failure_leaves_nothing_behind() {
    assert!(stacked(&["Script:declareBonus('RUNE') error('late')"]).is_err());
    fails(&running("return self:hasBonusOfType(info.attackerBonuses, 'RUNE')"), 2, "undeclared");
    for code in
        ["while true do end", "local t = {} while true do t = {t, table.create(999)} end", "self:getLuckFactor(info)"]
    {
        let calculator = stacked(&[&running(&format!("if info.shooting then {code} end return 1"))]).unwrap();
        let price = |shooting: bool| calculator.price(&blow(json!({"shooting": shooting}))).map(|price| price.damage);
        let error = price(true).unwrap_err();
        assert_eq!([false, true, false].map(price), [Ok([160, 320]), Err(error), Ok([160, 320])]);
    }
}
