//! What patches can do.

use super::*;
use crate::damage::lua::step::step_names;
use crate::damage::tests::{wild_blow, with};
use crate::testing::Generator;

const HIGH_GROUND: &str =
    "function Script:getHighGroundFactor() return 0.25 end Script:addDamageFactor('getHighGroundFactor')";

#[test]
fn every_step_can_be_overridden() {
    for (step, answer, expected) in [
        ("getBaseDamage", "3, 5", [3, 5]),
        ("getBaseDamageBlessCurse", "0.5, 5", [5, 50]),
        ("getBaseDamageSingle", "0.5, 5", [10, 50]),
        ("getAttack", "30", [120, 240]),
        ("getAttackIgnored", "-10", [60, 120]),
        ("getDefense", "0", [160, 320]),
        ("getDefenseIgnored", "-10", [120, 240]),
        ("getDamageCap", "100.9", [80, 100]),
        ("getDamageCap", "nil", [80, 160]),
    ] {
        assert_eq!(damage(&[&format!("function Script:{step}() return {answer} end")], json!({})), expected, "{step}");
    }
    for factor in step_names().filter(|name| name.ends_with("Factor")) {
        assert_eq!(
            damage(&[&format!("function Script:{factor}() return -0.25 end")], json!({})),
            [60, 120],
            "{factor}"
        );
    }
    let kills = stacked(&["function Script:getCasualties(info, low, high) return low / 40, high / 10 end"]).unwrap();
    assert_eq!(kills.price(&blow(json!({}))).unwrap().kills, [2, 16]);
}

#[test]
fn passing_every_step_down_changes_nothing() {
    let body: String =
        step_names().map(|step| format!("function Script:{step}(...) return Base.{step}(self, ...) end\n")).collect();
    let native = stacked(&[]).unwrap();
    let patched = stacked(&[&body, &body]).unwrap();
    let mut maker = Generator::new(1);
    for _ in 0..400 {
        let blow = wild_blow(&mut maker);
        let expected = native.explain(&blow).unwrap();
        // Lua's numbers are exact up to 2^53.
        if expected.price.before_defense[1] < 1 << 53 {
            assert_eq!(patched.explain(&blow).unwrap(), expected, "{blow:?}");
        }
    }
}

#[test]
fn patches_stack_in_order() {
    let add = "function Script:getAttack(info) return Base.getAttack(self, info) + 5 end";
    let double = "function Script:getAttack(info) return Base.getAttack(self, info) * 2 end";
    assert_eq!(damage(&[add, double], json!({})), [200, 400]);
    assert_eq!(damage(&[double, add], json!({})), [180, 360]);
    let off = Patch { disabled: true, ..file("off.lua", "not Lua at all") };
    assert!(!Calculator::new(Constants::default(), &[off]).unwrap().is_patched());
}

#[test]
fn a_later_patch_overrides_a_factor_or_a_helper_of_an_earlier_one() {
    let triple = "function Script:getHighGroundFactor(info) return 3 * Base.getHighGroundFactor(self, info) end";
    assert_eq!(damage(&[HIGH_GROUND], json!({})), [100, 200]);
    assert_eq!(damage(&[HIGH_GROUND, triple], json!({})), [140, 280]);
    let asks = "function Script:share() return 0 end function Script:getLuckFactor() return self:share() end";
    assert_eq!(damage(&[asks, "function Script:share() return 2 end"], json!({})), [240, 480]);
}

#[test]
fn any_number_of_factors_count() {
    let many =
        "for n = 1, 15 do Script['share' .. n] = function() return n / 8 end Script:addDamageFactor('share' .. n) end";
    let breakdown = stacked(&[many]).unwrap().explain(&blow(json!({}))).unwrap();
    assert_eq!((breakdown.price.damage, breakdown.factors[14].value), ([1280, 2560], 1.875));
}

#[test]
fn adding_a_native_factor_counts_it_once() {
    assert_eq!(damage(&["Script:addDamageFactor('getLuckFactor')"], json!({"lucky": true})), [160, 320]);
}

#[test]
fn a_bare_table_and_global_helpers_will_do() {
    let bare =
        file("bare.lua", "function half() return 0.5 end\nreturn {getLuckFactor = function() return half() end}");
    let calculator = Calculator::new(Constants::default(), &[patch("1.lua", HIGH_GROUND), bare]).unwrap();
    assert_eq!(calculator.price(&blow(json!({}))).unwrap().damage, [140, 280]);
}

#[test]
fn an_added_factor_is_in_the_breakdown_by_name() {
    let breakdown = stacked(&[HIGH_GROUND]).unwrap().explain(&blow(json!({}))).unwrap();
    assert_eq!(breakdown.rows()[1], ("High ground".to_owned(), "+25%".to_owned()));
    assert_eq!(breakdown.factors[0].method, "getHighGroundFactor");
}

#[test]
fn calculate_has_the_last_word() {
    let body = "function Script:calculate(battle, info)
        local price = Base.calculate(self, battle, info)
        price.damage.min = price.damage.max
        return price
    end";
    let breakdown = stacked(&[body]).unwrap().explain(&blow(json!({}))).unwrap();
    assert_eq!((breakdown.price.damage, breakdown.price.kills, breakdown.base), ([160, 160], [3, 6], [80.0, 160.0]));
    assert_eq!(breakdown.adjusted_by.as_deref(), Some("1.lua"));
}

#[test]
fn a_changed_copy_of_info_reaches_the_steps_below() {
    let below = "function Script:getBlessFactor(info) return if info.luckyStrike then 0.5 else 0 end";
    let body = "function Script:calculate(battle, info)
        local own = table.clone(info)
        own.luckyStrike, own.attackFactorPerPoint = true, 0.25
        return Base.calculate(self, battle, own)
    end";
    assert_eq!(damage(&[below, body], json!({"attacker": {"attack": 22}})), [240, 480]);
}

#[test]
fn info_and_the_units_describe_the_blow() {
    let changes = json!({
        "attacker": {"start_count": 14, "first_health": 7, "bonuses": [{"type": "SHOOTER"}]},
        "shooting": true, "unlucky": true, "charge_distance": 3, "from_back": true, "wall_penalty": true,
    });
    for condition in [
        "info.shooting and info.unluckyStrike and not (info.luckyStrike or info.deathBlow or info.doubleDamage)",
        "info.chargeDistance == 3 and info.attackFactorCap == 4 and info.defenseFactorPerPoint == 0.025",
        "info.attackerBonuses.SHOOTER and info.defenderBonuses.SHOOTER == nil",
        "info.battle:isToReverse(info.attacker, info.defender, info.attackerHex, info.defenderHex)",
        "info.battle:hasWallPenalty() and not info.battle:hasDistancePenalty()",
        "info.attacker:getCreature():getJsonKey() == 'wolf' and info.defender:getCreature():getJsonKey() == 'sheep'",
        "info.attacker:getCount() == 10 and info.attacker:getStartCount() == 14 and info.defender:getStartCount() == 20",
        "info.attacker:getMinDamage() == 8 and info.attacker:getMaxDamage() == 16",
        "info.attacker:getAttack() == 20 and info.attacker:getDefense() == 10",
        "info.attacker:getMaxHealth() == 30 and info.attacker:getFirstHPleft() == 7",
        "info.attacker:getAvailableHealth() == 277",
        "info.attacker:isShooter() and not info.defender:isShooter()",
        "Base.getDamageCap(self, info) == math.huge",
    ] {
        holds(condition, changes.clone());
    }
}

#[test]
fn filters_and_helpers_find_bonuses() {
    let bonuses = with(
        "GENERAL_DAMAGE_REDUCTION 1, GENERAL_DAMAGE_REDUCTION 2 subtype=damageTypeAll source=spellEffect range=melee, \
         GENERAL_DAMAGE_REDUCTION 4 subtype=damageTypeRanged range=ranged, RUNE 8 mastery=3",
    );
    let armour = "type = 'GENERAL_DAMAGE_REDUCTION'";
    let helper = "info.defender, info.defenderBonuses, 'GENERAL_DAMAGE_REDUCTION'";
    for condition in [
        "info.defender:getBonusesValue({}) == 15 and info.attacker:getBonusesValue({}) == 0".to_owned(),
        format!("info.defender:getBonusesValue({{{armour}}}) == 7"),
        format!("info.defender:getBonusesValue({{{armour}, subtype = 'damageTypeAll'}}) == 3"),
        "info.defender:getBonusesValue({sourceType = ENUM.BonusSource.spellEffect}) == 2".to_owned(),
        format!("info.defender:getBonusesValue({{{armour}, shooting = true}}) == 5"),
        format!("info.defender:getBonusesValue({{{armour}, shooting = false}}) == 3"),
        "info.defender:hasBonuses({type = 'RUNE'}) and not info.attacker:hasBonuses({type = 'RUNE'})".to_owned(),
        "info.defenderBonuses.RUNE == nil".to_owned(),
        format!("info.defender:getBonuses({{{armour}}}):size() == 3"),
        format!("info.defender:getBonuses({{{armour}}}):getBonus(3):getVal() == 4"),
        "info.defender:getBonuses({}):getBonus(1):getSubtype() == 'damageTypeAll'".to_owned(),
        "info.defender:getBonuses({}):getBonus(2):getEffectRange() == 'melee'".to_owned(),
        "info.defender:getBonuses({}):getBonus(4):getMastery() == 3".to_owned(),
        "info.defender:getBonuses({}):getBonus(4):getType() == 'RUNE'".to_owned(),
        "info.defender:getBonuses({}):getBonus(4):getValType() == 'ADDITIVE_VALUE'".to_owned(),
        "info.defender:getBonuses({}):filter(function(b) return b:getSource() ~= 'spellEffect' end):totalValue() == 13"
            .to_owned(),
        "self:hasBonusOfType(info.attackerBonuses, 'JOUSTING') == false".to_owned(),
        format!("self:getBonusValueOfType({helper}) == 7"),
        format!("self:getBonusValueOfSubtype({helper}, 'damageTypeRanged') == 4"),
        format!("self:getBonusValueOfTypeAndRange({helper}, info.shooting) == 3"),
    ] {
        holds(&condition, json!({"defender": bonuses}));
    }
}

#[test]
fn one_blow_leaves_no_bonus_behind_for_the_next() {
    let body = format!("Script:declareBonus('RUNE') {}", running("return if info.attackerBonuses.RUNE then 1 else 0"));
    let calculator = stacked(&[&body]).unwrap();
    let least = |changes| calculator.price(&blow(changes)).unwrap().damage[0];
    assert_eq!([least(json!({"attacker": with("RUNE 0")})), least(json!({}))], [160, 80]);
}

#[test]
fn a_quote_tells_whether_health_was_read() {
    for (body, read) in [
        (running("return info.defender:getMaxHealth()"), false),
        (running("return info.defender:getFirstHPleft()"), true),
        (running("return info.attacker:getAvailableHealth()"), true),
        (running("return (Base.getCasualties(self, info, 1, 2))"), true),
        ("function Script:calculate(...) return Base.calculate(self, ...) end".to_owned(), true),
    ] {
        assert_eq!(stacked(&[&body]).unwrap().quote(&blow(json!({}))).unwrap().read_health, read, "{body}");
    }
}
