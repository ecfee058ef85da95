//! Slips that are legal get a warning, and what only looks like one gets none.

use super::*;

/// Once a blow has been priced.
fn warnings(bodies: &[&str]) -> Vec<String> {
    let calculator = stacked(bodies).unwrap();
    calculator.price(&blow(json!({}))).unwrap();
    calculator.warnings().into_iter().map(|warning| warning.to_string()).collect()
}

#[track_caller]
fn warns(body: &str, line: usize, words: &str) {
    let found = warnings(&[body]);
    let place = format!("warning: patch \"1.lua\", line {line}: ");
    assert!(found.len() == 1 && found[0].starts_with(&place) && found[0].contains(words), "{body}\n{found:?}");
}

#[test]
fn a_method_that_nothing_calls() {
    warns("\nfunction Script:getLuckFacter() return 1 end", 2, "did you mean \"getLuckFactor\"?");
    warns("\nfunction Script:getLuckFacter(info) return Base.getLuckFacter(self, info) end", 2, "is never called");
    warns("\nScript.highGround = function() return 1 end", 2, "Script:addDamageFactor(\"highGround\")");
    warns("\nfunction getAttack(info) return 1 end", 2, "should begin `function Script:getAttack(`");
    warns("\nfunction Script.getAttack(info) return 1 end", 2, "is not written as a method");
}

#[test]
fn a_method_that_something_calls_is_fine() {
    let helper = "function Script:share() return 0 end";
    for user in [
        running("return self:share()"),
        running("return Base.share(self)"),
        running("return self['share'](self)"),
        "Script:addDamageFactor('share')".to_owned(),
        "function Script:getFactors() return {'sh' .. 'are'} end".to_owned(),
    ] {
        assert_eq!(warnings(&[helper, &user]), [""; 0], "{user}");
    }
}

#[test]
fn a_misspelt_field_whether_or_not_its_line_runs() {
    let nearest = "info has no field \"chargDistance\"; did you mean \"chargeDistance\"?";
    warns(&running("return info.chargDistance or 0"), 2, nearest);
    warns(&running("if info.shooting then\nreturn info.chargDistance end return 0"), 3, nearest);
    warns(&running("local blow = info\nreturn blow['charg' .. 'Distance'] or 0"), 3, nearest);
    warns(&running("return info.attacker.count or 0"), 2, "did you mean \"getCount\"?");
    warns(&running("return info.attackerBonuses.JOUSTIN and 1 or 0"), 2, "did you mean \"JOUSTING\"?");
    fails(&running("return info.chargDistance * 2"), 2, nearest);
}

#[test]
fn a_field_of_the_patchs_own_is_no_slip() {
    let code = "local info = table.clone(info) info.mine, info.other = 1, 2 -- info.nothing
        local type = 'HATE' return info.attackerBonuses[type] and 1 or info.mine - info.other";
    assert_eq!(warnings(&[&running(code)]), [""; 0]);
}

#[test]
fn a_boundless_factor_is_warned_of_and_shown_as_a_number() {
    warns(&running("return 1e308"), 1, "getLuckFactor gave a factor of a million or more");
    let body = format!("function Script:getBaseDamageSingle() return 1, 1e308 end {}", running("return 1e308"));
    let rows = stacked(&[&body]).unwrap().explain(&blow(json!({}))).unwrap().rows();
    let values: Vec<&str> = rows.iter().map(|(_, value)| value.as_str()).collect();
    assert_eq!(values, ["10 – 1.8e308", "+1.0e308 × base", "9.2e18"]);
}

#[test]
fn a_snippet_is_told_which_lines_it_lacks() {
    for snippet in [
        "function Script:getLuckFactor(info) return 1 end",
        "if not self:hasBonusOfType(info.attackerBonuses, 'HATE') then return 0 end",
        "if info.defender:hasBonuses({type = 'HATE'}) then ... end",
        "local Script = {} Script:addDamageFactor('x') return Script",
    ] {
        let error = Calculator::new(Constants::default(), &[file("x.lua", snippet)]).err().unwrap().to_string();
        assert!(error.contains("setmetatable({}, {__index = Base})") && error.contains("`return Script`"), "{error}");
    }
}

#[test]
fn the_examples_have_no_slips() {
    for folder in ["examples/patches", "examples/patches/heroes"] {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file())
        {
            let patch = crate::library::read_patch(&path).unwrap();
            assert_eq!(Calculator::new(Constants::default(), &[patch]).unwrap().warnings(), []);
        }
    }
}
