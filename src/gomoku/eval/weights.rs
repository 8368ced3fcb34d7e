//! Untuned.
use super::terms::*;
const fn singles(v: [[i16; 2]; 15]) -> [[i16; 2]; POINT_TERMS] { let mut t = [[0; 2]; POINT_TERMS]; let mut i = 0; while i < 15 { t[i] = v[i]; i += 1; } t }
/// x
pub static POINT_VALUES: [[i16; 2]; POINT_TERMS] = singles([[0,0],[0,0],[1,1],[2,2],[4,5],[8,10],[10,12],[12,14],[16,22],[36,56],[44,70],[40,70],[0,0],[100,200],[100,200]]);
/// x
pub static THREAT_VALUES: [[i16; 2]; THREAT_TERMS] = [[0; 2]; THREAT_TERMS];
/// x
pub static POINT_URGENCY: [[i16; 2]; POINT_TERMS] = singles([[0,0],[0,0],[5,5],[15,15],[30,40],[70,90],[80,110],[90,130],[90,150],[220,300],[260,340],[200,260],[0,0],[400,900],[900,2000]]);
/// x
pub static NEARNESS: [[i16; 2]; NEARNESS_TERMS] = [[0; 2]; NEARNESS_TERMS];
