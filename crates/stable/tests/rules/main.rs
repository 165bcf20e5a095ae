//! The rules as small fights with typed dice: a module for each heading.

#![cfg(test)]

mod advice;
mod attack;
mod book;
mod calls;
mod cast;
mod charge;
mod chase;
mod collapse;
mod condition;
mod control;
mod critical;
mod fall;
mod flight;
mod gm;
mod ground;
mod harm;
mod height;
mod hiding;
mod joust;
mod lance;
mod ledger;
mod mount_attack;
mod movement;
mod platform;
mod qualities;
mod receive;
mod recovery;
mod rest;
mod seat;
mod shoot;
mod silly;
mod spending;
mod stunts;
mod tactics;
mod talents;
mod target;
mod tempers;
mod traits;
mod turn;
mod units;
mod using;
