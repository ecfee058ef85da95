//! Bonuses: the traits, skills and spells that the calculator reads.

use std::sync::Arc;

use super::combine::combine;
use crate::words::{Keyword, keywords};

keywords! {
    /// The bonus types that the native steps read.
    pub enum NativeBonus {
        AlwaysMaximumDamage = "ALWAYS_MAXIMUM_DAMAGE",
        AlwaysMinimumDamage = "ALWAYS_MINIMUM_DAMAGE",
        EnemyDefenceReduction = "ENEMY_DEFENCE_REDUCTION",
        EnemyAttackReduction = "ENEMY_ATTACK_REDUCTION",
        PercentageDamageBoost = "PERCENTAGE_DAMAGE_BOOST",
        GeneralDamagePremy = "GENERAL_DAMAGE_PREMY",
        Jousting = "JOUSTING",
        ChargeImmunity = "CHARGE_IMMUNITY",
        BonusDamagePercentage = "BONUS_DAMAGE_PERCENTAGE",
        Hate = "HATE",
        GeneralDamageReduction = "GENERAL_DAMAGE_REDUCTION",
        Shooter = "SHOOTER",
        NoMeleePenalty = "NO_MELEE_PENALTY",
        GeneralAttackReduction = "GENERAL_ATTACK_REDUCTION",
        VulnerableFromBack = "VULNERABLE_FROM_BACK",
        DamageReceivedCap = "DAMAGE_RECEIVED_CAP",
    }
}

keywords! {
    #[derive(Default)]
    pub enum BonusSource {
        Artifact = "artifact",
        ArtifactInstance = "artifactInstance",
        ObjectType = "objectType",
        ObjectInstance = "objectInstance",
        CreatureAbility = "creatureAbility",
        TerrainNative = "terrainNative",
        TerrainOverlay = "terrainOverlay",
        SpellEffect = "spellEffect",
        TownStructure = "townStructure",
        HeroBaseSkill = "heroBaseSkill",
        SecondarySkill = "secondarySkill",
        HeroSpecial = "heroSpecial",
        Army = "army",
        CampaignBonus = "campaignBonus",
        StackExperience = "stackExperience",
        Commander = "commander",
        Global = "global",
        #[default]
        Other = "other",
    }
}

keywords! {
    #[derive(Default)]
    pub enum ValueType {
        #[default]
        Additive = "ADDITIVE_VALUE",
        BaseNumber = "BASE_NUMBER",
        PercentToAll = "PERCENT_TO_ALL",
        PercentToBase = "PERCENT_TO_BASE",
        PercentToSource = "PERCENT_TO_SOURCE",
        PercentToTargetType = "PERCENT_TO_TARGET_TYPE",
        IndependentMax = "INDEPENDENT_MAX",
        IndependentMin = "INDEPENDENT_MIN",
    }
}

keywords! {
    /// The one kind of blow that a bonus counts for.
    pub enum Limit { Melee = "melee", Ranged = "ranged" }
}

#[derive(Clone, Debug, PartialEq)]
pub enum BonusType {
    Known(NativeBonus),
    /// Means something to patches only.
    Custom(String),
}

impl BonusType {
    pub fn named(name: &str) -> Self {
        NativeBonus::from_word(name).map_or_else(|| Self::Custom(name.trim().to_owned()), Self::Known)
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Known(known) => known.word(),
            Self::Custom(name) => name,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Bonus {
    pub kind: BonusType,
    pub value: i32,
    pub subtype: Option<String>,
    pub source: BonusSource,
    pub limit: Option<Limit>,
    pub value_type: ValueType,
    pub target_source: Option<BonusSource>,
    pub mastery: Option<i32>,
}

impl Bonus {
    pub const ALL_DAMAGE: &str = "damageTypeAll";
    pub const MELEE_DAMAGE: &str = "damageTypeMelee";
    pub const RANGED_DAMAGE: &str = "damageTypeRanged";

    pub fn new(kind: BonusType, value: i32) -> Self {
        Self {
            kind,
            value,
            subtype: None,
            source: BonusSource::default(),
            limit: None,
            value_type: ValueType::default(),
            target_source: None,
            mastery: None,
        }
    }

    #[inline]
    pub fn has_subtype(&self, subtype: &str) -> bool {
        match &self.subtype {
            Some(own) => own == subtype,
            None => self.kind == BonusType::Known(NativeBonus::GeneralDamageReduction) && subtype == Self::ALL_DAMAGE,
        }
    }

    #[inline]
    pub fn counts_for(&self, shooting: bool) -> bool {
        self.limit.is_none_or(|limit| (limit == Limit::Ranged) == shooting)
    }
}

/// A stack's bonuses, with a bit for each known type so that most questions need no search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bonuses {
    list: Arc<[Bonus]>,
    present: u32,
}

impl FromIterator<Bonus> for Bonuses {
    fn from_iter<I: IntoIterator<Item = Bonus>>(bonuses: I) -> Self {
        let list: Arc<[Bonus]> = bonuses.into_iter().collect();
        let mut present: u32 = 0;
        for bonus in list.iter() {
            if let BonusType::Known(known) = bonus.kind {
                present |= 1 << known as u32;
            }
        }
        Self { list, present }
    }
}

impl Bonuses {
    pub fn all(&self) -> &[Bonus] {
        &self.list
    }

    #[inline]
    pub fn has(&self, kind: NativeBonus) -> bool {
        self.present & (1 << kind as u32) != 0
    }

    #[inline]
    pub fn value(&self, kind: NativeBonus) -> i32 {
        self.value_where(kind, |_| true)
    }

    #[inline(always)]
    pub fn value_where(&self, kind: NativeBonus, matches: impl Fn(&Bonus) -> bool) -> i32 {
        if self.has(kind) { self.search(kind, matches) } else { 0 }
    }

    #[inline(never)]
    fn search(&self, kind: NativeBonus, matches: impl Fn(&Bonus) -> bool) -> i32 {
        let is_of_kind = |bonus: &Bonus| matches!(bonus.kind, BonusType::Known(own) if own == kind);
        combine(self.list.iter().filter(|bonus| is_of_kind(bonus) && matches(bonus)))
    }
}
