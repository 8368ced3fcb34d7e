//! The starter set.

use super::Material;

/// Each stands for itself and for all that its captures lead to. First come attackers against guards
/// alone, then one attacker each, and then two against one, with most guards where master games have
/// those attackers most often.
const STARTER: &str = "
    KCABvKAABB KCAAvKAABB KPPPvKAABB KNPvKAABB KCPAvKAABB KCPBvKAABB KRPvKAABB KNNvKAABB KCNvKAABB
    KCCvKAABB

    KRvKNAABB KRvKCAABB KRvKPAABB KNvKPAABB KRABvKR KRAvKRA KCAvKPAB KNABvKN KCAvKNA KCvKNAB KCAvKCA
    KPABvKP

    KRPvKRAA KRPvKRBB KRCvKRAA KRCvKRB KRNvKRA KNPvKNAA KNPvKNB KNPvKCAA KNPvKCB KCNvKC KCNvKN
    KCPAvKC KCPAvKN KCPvKPA KCPvKPB KNPvKPAA KNPvKPB KPPvKPAB KRvKNPA KRvKNPB KRvKCPA KRvKCPB
    KRvKPPAB KRvKCN KRvKNN KRvKCC KNAvKPP KNBvKPP KCAvKPP KCBvKPP";

impl Material {
    /// Common endings that two cores [generate](super::Generator::generate) in under ten minutes,
    /// with those that they depend on. The choice may change.
    pub fn starter_set() -> Vec<Material> {
        STARTER.split_whitespace().map(|name| name.parse().expect("the names are sound")).collect()
    }
}
