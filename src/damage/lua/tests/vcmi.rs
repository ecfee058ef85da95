//! The parts of the interface that patches written for VCMI lean on.

use super::*;
use crate::damage::lua::reference::{ReferenceTopic, reference};
use crate::damage::tests::with;

#[test]
fn the_ignored_steps_are_handed_their_arguments() {
    let attack = "function Script:getAttackIgnored(info, attackBase) return attackBase / 2 end";
    assert_eq!(damage(&[attack], json!({})), [120, 240]);
    let defence = "function Script:getDefenseIgnored(info, reducer, present, defense)
        assert(reducer == info.attacker and present == info.attackerBonuses)
        return -defense
    end";
    assert_eq!(damage(&[defence], json!({})), [160, 320]);
}

#[test]
fn the_native_ignored_steps_use_what_they_are_handed() {
    let units = json!({"attacker": with("ENEMY_DEFENCE_REDUCTION 50"), "defender": with("ENEMY_DEFENCE_REDUCTION 10, ENEMY_ATTACK_REDUCTION 25")});
    for condition in [
        "Base.getAttackIgnored(self, info, 100) == -25 and Base.getAttackIgnored(self, info) == -5",
        "Base.getDefenseIgnored(self, info, info.attacker, info.attackerBonuses, 100) == -51",
        "Base.getDefenseIgnored(self, info, info.defender, info.defenderBonuses, 100) == -11",
        "Base.getDefenseIgnored(self, info, info.attacker, {}, 100) == 0",
        "Base.getDefenseIgnored(self, info) == -11",
    ] {
        holds(condition, units.clone());
    }
}

#[test]
fn a_patch_of_the_first_release_stacks_with_one_that_takes_the_arguments() {
    let old = "function Script:getDefenseIgnored(info) return Base.getDefenseIgnored(self, info) - 5 end";
    let new = "function Script:getDefenseIgnored(info, reducer, present, defense) return -defense / 4 end";
    assert_eq!(damage(&[new, old], json!({})), [120, 240]);
    // What the old one drops on the way down is not lost.
    let asks = running("return self:getDefenseIgnored(info, info.defender, info.defenderBonuses, 60) / -20");
    assert_eq!(damage(&[new, old, &asks], json!({})), [200, 400]);
}

#[test]
fn frenzy_and_slayer_add_to_the_attack_unless_that_is_replaced() {
    let both = "function Script:getAttackFromFrenzy(info) return Base.getAttackFromFrenzy(self, info) + 4 end
        function Script:getAttackFromSlayer() return 6 end";
    let passes = "function Script:getAttack(info) return Base.getAttack(self, info) end";
    assert_eq!(damage(&[both], json!({})), [120, 240]);
    assert_eq!(damage(&[passes, both], json!({})), [120, 240]);
    let fails_if_asked = "function Script:getAttackFromSlayer() error() end";
    assert_eq!(damage(&[fails_if_asked, "function Script:getAttack() return 20 end"], json!({})), [80, 160]);
    assert_eq!(damage(&[fails_if_asked, "function Script:getFactors() return {} end"], json!({})), [80, 160]);
}

#[test]
fn the_factors_that_count_are_those_that_get_factors_lists() {
    let lucky_and_unlucky = json!({"lucky": true, "unlucky": true});
    let only_luck = "function Script:getFactors() return {'getLuckFactor', 'getLuckFactor'} end";
    assert_eq!(damage(&[only_luck], lucky_and_unlucky.clone()), [240, 480]);
    let one_more = "function Script:bonus() return 1 end
        function Script:getFactors() local all = Base.getFactors(self) table.insert(all, 1, 'bonus') return all end";
    let added_later = "function Script:late() return 1 end Script:addDamageFactor('late')";
    let breakdown = stacked(&[one_more, added_later]).unwrap().explain(&blow(lucky_and_unlucky)).unwrap();
    let methods: Vec<&str> = breakdown.factors.iter().map(|share| share.method.as_str()).collect();
    assert_eq!(methods, ["bonus", "getLuckFactor", "getUnluckyFactor", "late"]);
    assert_eq!(breakdown.price.damage, [160, 320]);

    fails("\nfunction Script:getFactors() return {'getLuckFacter'} end", 2, "did you mean \"getLuckFactor\"?");
    for answer in ["", "5", "{5}", "{getLuckFactor = true}"] {
        fails(&format!("\nfunction Script:getFactors() return {answer} end"), 2, "must give a list of names");
    }
    fails("function Script:getFactors()\nwhile true do end end", 2, "it ran too long");
}

#[test]
fn a_calculate_written_from_the_steps_gives_the_native_answer() {
    let rewritten = "function Script:calculate(battle, info)
        local low, high = self:getBaseDamage(info)
        local raised, left = 1, 1
        for _, name in ipairs(self:getFactors()) do
            local share = self[name](self, info)
            if share > 0 then raised = raised + share else left = left * (1 + math.max(-1, share)) end
        end
        local function scaled(by)
            local function one(base) return math.min(self:getDamageCap(info), math.max(1, math.floor(base * by))) end
            return {min = one(low), max = one(high)}
        end
        local damage = scaled(raised * left)
        local fewest, most = self:getCasualties(info, damage.min, damage.max)
        return {damage = damage, kills = {min = fewest, max = most}, damageBeforeDefense = scaled(raised)}
    end";
    let blow = blow(json!({"lucky": true, "exposed": 30, "defender": with("GENERAL_DAMAGE_REDUCTION 15")}));
    assert_eq!(stacked(&[rewritten]).unwrap().price(&blow), stacked(&[]).unwrap().price(&blow));
}

#[test]
fn helpers_getters_and_enums_answer_as_in_vcmi() {
    let mut units =
        json!({"exposed": 75, "attacker": with("SLAYER 8 mastery=2, UNDEAD 0 range=ranged value_type=BASE_NUMBER")});
    units["attacker"]["start_count"] = 14.into();
    let bonus = |position: usize| format!("info.attacker:getBonuses({{}}):getBonus({position})");
    for condition in [
        "info.exposed == 75".to_owned(),
        "info.attacker:getBaseAmount() == 14 and info.attacker:getTotalHealth() == 420".to_owned(),
        "info.attacker:isAlive() and not info.attacker:isDead()".to_owned(),
        "info.defender:isLiving() and not info.attacker:isLiving()".to_owned(),
        "not (info.attacker:isTurret() or info.attacker:isClone() or info.attacker:isSummoned() or info.attacker:isGhost())".to_owned(),
        "self:divideAndRound(7, 2) == 3 and self:divideAndRound(8, 5) == 1 and self:divideAndRound(9, 5) == 2".to_owned(),
        "self:divideAndRound(-9, 5) == -2 and self:divideAndRound(-7, 2) == -3".to_owned(),
        "table.find(self:bonusTypes(), 'FORGETFULL') and self:bonusTypes().KING and not self:bonusTypes().UNDEAD".to_owned(),
        "self:hasBonusOfType(info.attackerBonuses, 'SLAYER') and not self:hasBonusOfType(info.attackerBonuses, 'IN_FRENZY')".to_owned(),
        format!("{}:getParametersAsNumber() == 2", bonus(1)),
        format!("{}:getEffectRange() == ENUM.BonusLimitEffect.noLimit", bonus(1)),
        format!("{}:getEffectRange() == ENUM.BonusLimitEffect.onlyDistanceFight", bonus(2)),
        format!("{}:getValType() == ENUM.BonusValueType.baseNumber", bonus(2)),
    ] {
        holds(&condition, units.clone());
    }
    fails(&running("return ENUM.BonusValueType.additive"), 2, "no value type \"additive\"");
}

#[test]
fn a_getter_without_a_meaning_here_says_so() {
    fails(
        &running("return #info.attacker:getHexes()"),
        2,
        "\"getHexes\" is a getter of VCMI's that has no meaning here",
    );
    fails(&running("return info.defender:getCreature():getLevel()"), 2, "has no meaning here");
    fails(&running("return info.battle:battleGetSiegeLevel()"), 2, "if VCMI has it, it has no meaning here");
    fails(&running("return info.attacker:getCuont()"), 2, "did you mean \"getCount\"?");
    fails(&running("return self:divideAndRond(1, 2)"), 2, "did you mean \"divideAndRound\"?");
}

#[test]
fn every_snippet_of_the_reference_runs_and_changes_nothing() {
    let mut body = "function Script:getMyFactor() return 0 end Script:declareBonus('TYPE')\n".to_owned();
    let mut expressions =
        "local a, b = 1, 2 local list = info.attacker:getBonuses() local bonus = list:getBonus(1)\n".to_owned();
    for entry in reference() {
        if entry.stands_alone() {
            body += &format!("{}\n", entry.snippet());
        } else {
            expressions += &format!("local _ = {}\n", entry.snippet());
        }
    }
    let calculator = stacked(&[&body, &running(&format!("{expressions} return 0"))]).unwrap();
    assert_eq!(calculator.price(&blow(json!({"attacker": with("TYPE 1")}))).unwrap().damage, [80, 160]);
    assert_eq!(calculator.warnings(), []);
}

#[test]
fn the_manual_has_every_name_of_the_reference() {
    for entry in reference() {
        let page = if entry.topic == ReferenceTopic::Factor {
            include_str!("../../../../docs/damage.md")
        } else {
            include_str!("../../../../docs/modding.md")
        };
        assert!(page.contains(entry.name), "{}", entry.name);
    }
}

#[test]
fn the_idioms_of_luajit_and_lua_5_4_run() {
    for code in [
        "local share = 0 for step = 1, 3 do if step == 2 then goto continue end share = share + 0.5 ::continue:: end return share",
        "local share <const> = 1 return share",
        "print('lucky') return 1",
        "return bit.band(3, 5) + bit.bnot(0) + bit.rshift(4, 34)",
        "return math.tointeger(0.5) or math.min(math.maxinteger, math.tointeger(1.0))",
    ] {
        assert_eq!(damage(&[&running(code)], json!({})), [160, 320], "{code}");
    }
    let printing = stacked(&[&running("print(1) return 0")]).unwrap();
    assert!(printing.warnings()[0].message.contains("line 2: print shows nothing"));
}

#[test]
fn what_a_patch_writes_to_info_holds_for_the_rest_of_that_blow_alone() {
    let early = "function Script:getBaseDamage(info)
        info.seen = (info.seen or 0) + 1
        info.luckyStrike = not info.luckyStrike
        return Base.getBaseDamage(self, info)
    end";
    let late = "function Script:getDeathBlowFactor(info) return info.seen / 2 end";
    let calculator = stacked(&[early, late]).unwrap();
    for (lucky, expected) in [(false, [200, 400]), (false, [200, 400]), (true, [120, 240])] {
        assert_eq!(calculator.price(&blow(json!({"lucky": lucky}))).unwrap().damage, expected);
    }
    assert_eq!(calculator.warnings(), []);
    fails(&running("info.attacker = nil return 0"), 1, "without one of its units");
}

#[test]
fn a_remainder_is_rounded_twice_as_on_every_machine() {
    let calculator = stacked(&[&running("return if info.attacker:getCount() / 10 % 0.1 == 0 then 1 else 0")]).unwrap();
    assert_eq!(calculator.price(&blow(json!({}))).unwrap().damage, [160, 320]);
    assert_eq!(calculator.warnings(), []);
}
