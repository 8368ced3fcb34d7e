//! The amounts that the `prime` rule lets a player take.

/// Miller-Rabin with the first twelve primes as bases is exact for every `u64`.
const BASES: [u64; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

pub(super) fn is_one_or_prime(number: u64) -> bool {
    if let Some(&factor) = BASES.iter().find(|&&base| number.is_multiple_of(base)) {
        return number == factor;
    }
    number < 41 * 41 || BASES.iter().all(|&base| is_strong_probable_prime(number, base))
}

fn is_strong_probable_prime(number: u64, base: u64) -> bool {
    let times = |a: u64, b: u64| (u128::from(a) * u128::from(b) % u128::from(number)) as u64;
    let twos = (number - 1).trailing_zeros();
    let odd = (number - 1) >> twos;
    let power = (0..=odd.ilog2()).rev().fold(1, |power, bit| {
        let square = times(power, power);
        if (odd >> bit) & 1 == 1 { times(square, base) } else { square }
    });
    let squares = std::iter::successors(Some(power), |&power| Some(times(power, power)));
    power == 1 || squares.take(twos as usize).any(|power| power == number - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_trial_division_and_sees_through_pseudoprimes() {
        for number in 0..20_000u64 {
            let expected = number > 0 && (2..=number.isqrt()).all(|by| number % by != 0);
            assert_eq!(is_one_or_prime(number), expected, "{number}");
        }
        assert!(is_one_or_prime(u64::MAX - 58));
        assert!(!is_one_or_prime(149_491 * 747_451 * 34_233_211));
    }
}
