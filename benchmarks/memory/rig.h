/* What an image for benchmarks.simulator_accuracy needs: start-up, caches, a cycle counter and a way to print.
 * Only wait states and clock ratios change a count, so the core stays on its reset clock. For the simulator only. */
#ifndef RIG_H
#define RIG_H

#include <stdbool.h>
#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))
#define CYCLES REGISTER(0xE0001004)
#define F7_FLASH_ACR REGISTER(0x40023C00)
#define H7_FLASH_ACR REGISTER(0x52002000)
#define H7_RCC_D1CFGR REGISTER(0x58024418)

enum { ICACHE = 1 << 17, DCACHE = 1 << 16, F7_ART_AND_PREFETCH = 0x300, H7_BUS_HALVED = 8 };

void barrier(void);
/* Empties both caches, and switches on those that are named. */
void set_caches(uint32_t which);
void report(const char *name, uint32_t cycles);

#endif
