//! The solvers serve a rule that they have never seen, from its [`Rule`] alone.
//!
//! Unlike those that callers can ask for, this rule's memory goes round in cycles, and it decides
//! where a number may end.

use std::{fmt, sync::Arc};

use knightwalk::internals::{
    domain::{
        Modulus, Piece,
        keypad::{Dialing, Hops, Key, Keypad, Rule},
    },
    solver::{
        Job,
        counting::Notation,
        dialer::{
            DialerMethod, GroupBy,
            count::{self, Count},
        },
    },
};

use super::{ask, strings};

/// The digits add up to a multiple of this number.
#[derive(Debug)]
struct DigitSum(u64);

impl Rule for DigitSum {
    fn name(&self) -> &'static str {
        "digit_sum"
    }

    fn demand(&self) -> String {
        format!("needs a multiple of {}", self.0)
    }

    fn memory_bits(&self) -> u32 {
        self.0.ilog2() + 1
    }

    fn press(&self, sum: u64, key: Key) -> Option<u64> {
        Some((sum + key.index() as u64) % self.0)
    }

    fn may_end(&self, sum: u64) -> bool {
        sum == 0
    }
}

impl fmt::Display for DigitSum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The count for each last key, or `None` if the method refuses.
fn by_end(piece: &str, divisor: u64, length: u64, method: Option<DialerMethod>) -> Option<Vec<u64>> {
    let hops = Hops::Piece(Keypad::default(), Piece::from_names([piece]).unwrap());
    let mut dialing = Dialing { hops, ..Dialing::default() };
    dialing.rules.push(Arc::new(DigitSum(divisor)));
    let count = Count {
        dialing,
        length,
        up_to: false,
        by: Some(GroupBy::End),
        notation: Notation { modulus: Modulus::DEFAULT, exact: false },
        method,
    };
    let result = count::plan(&count).ok()?.run(&Job::default()).unwrap();
    Some(result.keys.into_iter().map(|(_, count)| count.residue).collect())
}

#[test]
fn a_new_rule_counts_the_numbers_that_keep_it() {
    let all = ask("/dialer/numbers?n=8&limit=10000");
    let digit_sum = |number: &str| number.bytes().map(|digit| u64::from(digit - b'0')).sum::<u64>();
    for divisor in [1, 3, 4] {
        let kept: Vec<_> =
            strings(&all["numbers"]).into_iter().filter(|number| digit_sum(number) % divisor == 0).collect();
        let expected: Vec<_> = ('0'..='9')
            .map(|key| kept.iter().filter(|number| number.ends_with(key)).count() as u64)
            .collect();
        for method in
            [DialerMethod::Recursion, DialerMethod::Memo, DialerMethod::BottomUp, DialerMethod::Recurrence]
        {
            assert_eq!(
                by_end("knight", divisor, 8, Some(method)),
                Some(expected.clone()),
                "{method}, {divisor}"
            );
        }
        let [jumped, swept] = [DialerMethod::Recurrence, DialerMethod::BottomUp]
            .map(|method| by_end("knight", divisor, 500, Some(method)));
        assert_eq!(jumped, swept);
    }
}

#[test]
fn a_rule_with_too_many_states_for_a_recurrence_still_has_the_table() {
    let all = ask("/dialer/numbers?n=4&piece=queen&limit=10000");
    // The first divisor makes a component whose determinant may not fit, and the second too many states.
    for divisor in [17, 61] {
        let kept =
            |number: &&str| number.bytes().map(|digit| u64::from(digit - b'0')).sum::<u64>() % divisor == 0;
        let expected = strings(&all["numbers"]).into_iter().filter(kept).count() as u64;
        assert_eq!(by_end("queen", divisor, 4, None).map(|counts| counts.iter().sum()), Some(expected));
        assert_eq!(by_end("queen", divisor, 4, Some(DialerMethod::Recurrence)), None);
    }
}
