//! Tic-tac-toe and m,n,k games against plain minimax and published results.

mod card;
mod classic;
mod minimax;
mod solver;
