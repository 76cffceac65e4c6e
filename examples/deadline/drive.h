#pragma once
#include <stdint.h>

#define TASK __attribute__((noinline))

void current_loop(void); /* the handler of TIM6, at 20 kHz */
void speed_loop(void);   /* at 1 kHz, from SysTick */
void diagnose(void);     /* at 250 Hz, from main */
void tick(void);
