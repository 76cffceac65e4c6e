/* A motor drive with three rates. Each faster one preempts the slower ones. */
#include "board.h"
#include "drive.h"

enum { CORE_HZ = 216000000, TIMER_HZ = CORE_HZ / 2 };

static volatile uint32_t milliseconds;

void tick(void) {
    speed_loop();
    milliseconds++;
}

static void start_clocks(void) {
    REGISTER(0x40023840) |= 1u << 4;             /* RCC_APB1ENR: TIM6 */
    REGISTER(0x4000102C) = TIMER_HZ / 20000 - 1; /* TIM6_ARR */
    REGISTER(0x4000100C) = 1;                    /* TIM6_DIER: interrupt on update */
    REGISTER(0x40001000) = 1;                    /* TIM6_CR1: count */
    REGISTER(0xE000E104) = 1u << (54 - 32);      /* NVIC_ISER1: TIM6, at the highest priority */
    REGISTER(0xE000ED20) = 0x80u << 24;          /* SHPR3: SysTick below it */
    REGISTER(0xE000E014) = CORE_HZ / 1000 - 1;   /* SYST_RVR */
    REGISTER(0xE000E010) = 7;                    /* SYST_CSR: count and interrupt */
}

int main(void) {
    board_start();
    start_clocks();
    for (uint32_t due = 4;; due += 4) {
        while ((int32_t)(milliseconds - due) < 0) __asm__ volatile("wfi");
        diagnose();
    }
}
