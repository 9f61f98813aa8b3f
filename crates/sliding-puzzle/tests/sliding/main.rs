//! Boards, their text, optimal search and table files, each against a plain twin where there is one.

mod auto;
mod formats;
mod mathematics;
mod optimal;
mod plain;
mod rules;
mod scrambles;
mod stored;
mod tables;
